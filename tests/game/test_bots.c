/* How bots join and leave, defend themselves and play each mode's goal. */
#include "game/scene.h"
#include "game/terrain.h"

static const char FLAT[] = "........................................\n"
                           "........................................\n"
                           "............S..............S............\n"
                           "........########################........\n"
                           "........................................\n"
                           "........................................\n"
                           "........................................\n";
enum { STAND = 2, RATE = 60, PERSON = 0, BOT = 1, TRIALS = 40 };

static int32_t count_bots(const Rig *rig) {
    int32_t count = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) count += rig->board->players[slot].is_bot;
    return count;
}

static Rig *face_bot(const char *drawing, Mode mode, BotLevel level) {
    Rig *rig = scene_open(drawing, scene_rules(mode, false), 1);
    rig_add_bots(rig, &level, 1);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    return rig;
}

TEST(bots_fill_the_match_and_give_way_to_people_but_not_to_spectators) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, false), 1);
    bots_fill(rig->bots, rig->match, 4, BOT_NORMAL);
    assert_int_equal(count_bots(rig), 3);
    match_join(rig->match, "Fan", false, true);
    bots_fill(rig->bots, rig->match, 4, BOT_NORMAL);
    assert_int_equal(count_bots(rig), 3);
    for (int32_t people = 2; people <= 5; people++) {
        match_join(rig->match, "Person", false, false);
        bots_fill(rig->bots, rig->match, 4, BOT_NORMAL);
        assert_int_equal(count_bots(rig), int_max(4 - people, 0));
    }
    match_leave(rig->match, PERSON);
    bots_fill(rig->bots, rig->match, 5, BOT_NORMAL);
    assert_int_equal(count_bots(rig), 1);
}

TEST(every_bot_has_a_name_of_its_own) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, false), 0);
    match_join(rig->match, "Anvil", false, false);
    bots_fill(rig->bots, rig->match, MATCH_SLOTS, BOT_NORMAL);
    assert_int_equal(count_bots(rig), MATCH_MAX_PLAYERS - 1);
    for (int32_t a = 0; a < MATCH_MAX_PLAYERS; a++)
        for (int32_t b = 0; b < a; b++)
            assert_string_not_equal(rig->board->players[a].name, rig->board->players[b].name);
}

TEST(a_queueing_bot_gives_way_before_a_duellist_who_is_behind) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_DUEL, false), 0);
    bots_fill(rig->bots, rig->match, 3, BOT_NORMAL);
    match_leave(rig->match, 0);
    bots_fill(rig->bots, rig->match, 3, BOT_NORMAL);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    assert_int_equal(rig->board->players[0].queue_place, 1);
    scene_drop(rig, 2);
    bots_fill(rig->bots, rig->match, 2, BOT_NORMAL);
    assert_false(rig->board->players[0].present);
}

static int32_t count_recoveries(BotLevel level) {
    int32_t recoveries = 0;
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        Rig *rig = face_bot(FLAT, MODE_BRAWL, level);
        Body *body = scene_put(rig, BOT, 31, STAND);
        body->action = ACTION_STAGGER;
        body->action_ticks = (uint16_t)(4 + trial % 7);
        body->vx = rig->world->tuning.dash_speed;
        rig_run(rig, 10);
        assert_false(body->grounded);
        while (body->present && !body->grounded) rig_step(rig);
        recoveries += body->present;
    }
    return recoveries;
}

TEST(a_bot_that_is_shoved_off_jumps_back_and_a_better_one_more_often) {
    assert_int_equal(count_recoveries(BOT_HARD), TRIALS);
    assert_between(count_recoveries(BOT_EASY), 1, TRIALS - 1);
}

typedef struct {
    int32_t hits, backsteps, backsteps_hit;
} Dodges;

static Dodges dash_at(BotLevel level) {
    Dodges dodges = {0};
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        Rig *rig = face_bot(FLAT, MODE_BRAWL, level);
        scene_put(rig, PERSON, 15, STAND);
        const Body *body = scene_put(rig, BOT, 20, STAND);
        rig->held[PERSON].buttons = BUTTON_DASH;
        bool backstepped = false;
        for (int32_t tick = 0; tick < RATE / 2; tick++) {
            rig_step(rig);
            backstepped |= body->action == ACTION_BACKSTEP;
        }
        dodges.hits += body->dashes_taken;
        dodges.backsteps += backstepped;
        dodges.backsteps_hit += backstepped && body->dashes_taken > 0;
    }
    return dodges;
}

TEST(a_hard_bot_dodges_a_dash_with_a_backstep) {
    Dodges hard = dash_at(BOT_HARD);
    assert_between(hard.backsteps, TRIALS / 4.0, TRIALS);
    assert_between(hard.backsteps_hit, 0, hard.backsteps / 4.0);
    assert_between(hard.hits, 0, dash_at(BOT_EASY).hits / 2.0);
}

TEST(every_level_dashes_an_idle_player_off_the_stage) {
    for (BotLevel level = 0; level < BOT_LEVEL_COUNT; level++) {
        Rig *rig = face_bot(FLAT, MODE_BRAWL, level);
        bool dashed = false;
        while (rig->ring_outs == 0 && rig->ticks < 30 * RATE) {
            rig_step(rig);
            dashed |= rig->world->bodies[BOT].action == ACTION_DASH;
        }
        assert_true(dashed);
        assert_int_equal(rig->board->players[BOT].score, 1);
    }
}

TEST(a_bot_leaves_its_team_mate_alone) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, true), 2);
    rig_add_bots(rig, (BotLevel[]){BOT_HARD}, 1);
    assert_int_equal(rig->board->players[2].team, rig->board->players[0].team);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    scene_put(rig, 0, 12, STAND);
    scene_put(rig, 2, 14, STAND);
    scene_put(rig, 1, 26, STAND);
    while (rig->ring_outs == 0 && rig->ticks < 30 * RATE) rig_step(rig);
    assert_int_equal(rig->last_ring_out.body, 1);
    assert_int_equal(rig->world->bodies[0].dashes_taken, 0);
}

TEST(a_bot_takes_the_hill_from_a_player_and_keeps_it) {
    Rig *rig = face_bot(FLAT, MODE_HILL, BOT_NORMAL);
    scene_put(rig, PERSON, 20, STAND);
    scene_run_s(rig, 40);
    assert_int_equal(rig->status->winner.slot, BOT);
}

/* The person is out of reach, and never falls. */
static void hover_until_round_ends(Rig *rig, int32_t column, int32_t spare_ticks) {
    while (rig->status->phase == PHASE_PLAY && rig->status->ticks_left > spare_ticks) {
        scene_put(rig, PERSON, column, -30);
        rig_step(rig);
    }
}

TEST(a_bot_keeps_ahead_of_the_crumbling) {
    Rig *rig = face_bot(FLAT, MODE_LAST, BOT_NORMAL);
    hover_until_round_ends(rig, 9, 3 * RATE);
    assert_true(rig->world->map.crumbled_columns >= 18);
    assert_int_equal(rig->ring_outs, 0);
}

TEST(a_bot_makes_for_the_middle_late_in_a_duel) {
    Rig *rig = face_bot(FLAT, MODE_DUEL, BOT_NORMAL);
    const Body *body = &rig->world->bodies[BOT];
    hover_until_round_ends(rig, 9, 10 * RATE);
    assert_true(body->x < PX(300));
    hover_until_round_ends(rig, 9, 0);
    assert_between(centre_of(rig->world, body) - middle_of_stage(rig->world), -PX(5), PX(5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_fill_the_match_and_give_way_to_people_but_not_to_spectators),
        cmocka_unit_test(every_bot_has_a_name_of_its_own),
        cmocka_unit_test(a_queueing_bot_gives_way_before_a_duellist_who_is_behind),
        cmocka_unit_test(a_bot_that_is_shoved_off_jumps_back_and_a_better_one_more_often),
        cmocka_unit_test(a_hard_bot_dodges_a_dash_with_a_backstep),
        cmocka_unit_test(every_level_dashes_an_idle_player_off_the_stage),
        cmocka_unit_test(a_bot_leaves_its_team_mate_alone),
        cmocka_unit_test(a_bot_takes_the_hill_from_a_player_and_keeps_it),
        cmocka_unit_test(a_bot_keeps_ahead_of_the_crumbling),
        cmocka_unit_test(a_bot_makes_for_the_middle_late_in_a_duel),
    };
    return cmocka_run_group_tests(tests, NULL, scene_close);
}
