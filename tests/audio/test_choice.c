#include "audio/announcer.h"
#include "audio/crowd.h"
#include "listening.h"

static Playing hear_alone(const Venue *venue, Cue cue) {
    return crowd_hear(&(Crowd){0}, &venue->scene, &cue, SCREEN);
}

static Playing hear(Crowd *crowd, const Venue *venue, Cue cue) {
    return crowd_hear(crowd, &venue->scene, &cue, SCREEN);
}

TEST(every_cue_has_a_sound_of_its_own) {
    Venue *venue = venue_open();
    bool used[SOUND_COUNT] = {0};
    for (CueKind kind = 0; kind < CUE_COUNT; kind++) {
        Sound sound = hear_alone(venue, cue_at(kind, RIVAL, 0.5F)).sound;
        require(sound < SOUND_COUNT && !used[sound]);
        used[sound] = true;
    }
}

TEST(sounds_fade_beyond_the_screen_but_not_on_it) {
    Venue *venue = venue_open();
    float middle = hear_alone(venue, cue_at(CUE_HIT, RIVAL, 0.5F)).gain;
    assert_true(hear_alone(venue, cue_at(CUE_HIT, RIVAL, 1)).gain == middle);
    assert_between(hear_alone(venue, cue_at(CUE_HIT, RIVAL, 1.2F)).gain / middle, 0.4, 0.6);
    assert_int_equal(hear_alone(venue, cue_at(CUE_HIT, RIVAL, 3)).sound, SOUND_NONE);
}

TEST(own_players_and_their_scores_are_heard_through_any_crowd) {
    Venue *venue = venue_open();
    Crowd crowd = {0};
    int32_t heard = 0;
    for (int32_t slot = RIVAL; slot < CROWD; slot++)
        heard += hear(&crowd, venue, cue_at(CUE_RING_OUT, slot, 0.5F)).sound != SOUND_NONE;
    assert_int_equal(heard, 1);
    Playing own = hear(&crowd, venue, cue_at(CUE_RING_OUT, ME, 5));
    assert_true(own.sound == SOUND_RING_OUT && own.gain == 1 && own.bus == BUS_OWN);
    Cue scored = cue_at(CUE_RING_OUT, RIVAL, 5);
    scored.other = ME;
    assert_int_equal(hear(&crowd, venue, scored).sound, SOUND_SCORE);
}

TEST(a_distant_sound_does_not_mask_a_near_one) {
    Venue *venue = venue_open();
    Crowd crowd = {0};
    assert_int_equal(hear(&crowd, venue, cue_at(CUE_HIT, STRANGER, 1.4F)).sound, SOUND_HIT);
    assert_int_equal(hear(&crowd, venue, cue_at(CUE_HIT, RIVAL, 0.5F)).sound, SOUND_HIT);
}

TEST(nonsense_in_a_cue_gives_a_playable_sound_or_none) {
    Venue *venue = venue_open();
    const float odd[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e38F};
    const int32_t bodies[] = {INT32_MIN, NO_SLOT, ME, MATCH_SLOTS, INT32_MAX};
    Crowd crowd = {0};
    Rng rng = {3};
    for (int32_t i = 0; i < 20000; i++) {
        Cue cue = {.kind = (CueKind)rng_between(&rng, -1, CUE_COUNT)};
        cue.body = bodies[rng_between(&rng, 0, 4)];
        cue.other = bodies[rng_between(&rng, 0, 4)];
        Earshot earshot = SCREEN;
        float *fields[] = {&cue.x, &cue.y, &cue.strength, &earshot.x, &earshot.width};
        for (size_t field = 0; field < sizeof fields / sizeof *fields; field++)
            if (rng_one_in(&rng, 2)) *fields[field] = odd[rng_between(&rng, 0, 5)];
        crowd_advance(&crowd, rng_between(&rng, -1000, 100000));
        Playing playing = crowd_hear(&crowd, &venue->scene, &cue, earshot);
        assert_between(playing.sound, 0, SOUND_NONE);
        assert_between(playing.gain, 0, 1);
        assert_between(playing.pan, -1, 1);
    }
}

/* Runs a phase's clock down, stepping back a tick now and then as a client's does. */
static int32_t count_through(Announcer *announcer, Venue *venue, Phase phase, int32_t seconds,
                             Sound sound) {
    int32_t count = 0;
    venue->board.status.phase = phase;
    for (int32_t ticks = seconds * FRAMES_PER_SECOND - 1; ticks > 0; ticks--) {
        for (int32_t back = 0; back < 2; back++) {
            venue->board.status.ticks_left = ticks + 2 * back - 1;
            count += announcer_watch(announcer, &venue->scene) == sound;
        }
    }
    return count;
}

TEST(the_countdown_the_start_and_the_last_seconds_each_sound_once) {
    Venue *venue = venue_open();
    Announcer announcer = {0};
    assert_int_equal(count_through(&announcer, venue, PHASE_WARMUP, 9, SOUND_COUNTDOWN), 0);
    assert_int_equal(count_through(&announcer, venue, PHASE_COUNTDOWN, 3, SOUND_COUNTDOWN), 3);
    Announcer again = announcer;
    assert_int_equal(count_through(&announcer, venue, PHASE_PLAY, 20, SOUND_GO), 1);
    assert_int_equal(count_through(&again, venue, PHASE_PLAY, 20, SOUND_LAST_SECONDS), 5);
}

static Sound result_for(Venue *venue, Side winner) {
    Announcer announcer = {0};
    venue->board.status.phase = PHASE_PLAY;
    assert_int_equal(announcer_watch(&announcer, &venue->scene), SOUND_NONE);
    venue->board.status.phase = PHASE_RESULT;
    venue->board.status.winner = winner;
    return announcer_watch(&announcer, &venue->scene);
}

TEST(the_result_depends_on_whose_side_won) {
    Venue *venue = venue_open();
    assert_int_equal(result_for(venue, (Side){ME, TEAM_NONE}), SOUND_WIN);
    assert_int_equal(result_for(venue, (Side){RIVAL, TEAM_NONE}), SOUND_LOSE);
    assert_int_equal(result_for(venue, (Side){NO_SLOT, TEAM_NONE}), SOUND_ROUND_OVER);
    venue->board.players[ME].team = TEAM_BLUE;
    assert_int_equal(result_for(venue, (Side){NO_SLOT, TEAM_BLUE}), SOUND_WIN);
    assert_int_equal(result_for(venue, (Side){NO_SLOT, TEAM_RED}), SOUND_LOSE);
    venue->board.players[ME].role = ROLE_SPECTATOR;
    assert_int_equal(result_for(venue, (Side){NO_SLOT, TEAM_RED}), SOUND_WIN);
}

TEST(taking_the_hill_and_crumbling_are_announced) {
    Venue *venue = venue_open();
    Announcer announcer = {0};
    announcer_watch(&announcer, &venue->scene);
    venue->board.status.hill_holder.slot = RIVAL;
    assert_int_equal(announcer_watch(&announcer, &venue->scene), SOUND_NONE);
    venue->board.status.hill_holder.slot = ME;
    assert_int_equal(announcer_watch(&announcer, &venue->scene), SOUND_HILL_TAKEN);
    venue->stage.map.crumbled_columns = 1;
    assert_int_equal(announcer_watch(&announcer, &venue->scene), SOUND_CRUMBLE);
    assert_int_equal(announcer_watch(&announcer, &venue->scene), SOUND_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cue_has_a_sound_of_its_own),
        cmocka_unit_test(sounds_fade_beyond_the_screen_but_not_on_it),
        cmocka_unit_test(own_players_and_their_scores_are_heard_through_any_crowd),
        cmocka_unit_test(a_distant_sound_does_not_mask_a_near_one),
        cmocka_unit_test(nonsense_in_a_cue_gives_a_playable_sound_or_none),
        cmocka_unit_test(the_countdown_the_start_and_the_last_seconds_each_sound_once),
        cmocka_unit_test(the_result_depends_on_whose_side_won),
        cmocka_unit_test(taking_the_hill_and_crumbling_are_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
