/* What a player sees of their own body and of those that it touches. */
#include "netcode/rig.h"
#include "netcode/stages.h"
#include "netcode/state.h"
#include "support/check.h"

#include <math.h>

#define BAD_LINK link_of(100, 20, 5)
#define TICK_LENGTH (SECOND / 60)

/* Long enough for spawn protection to end and the clocks to settle. */
#define SETTLING (4 * SECOND)

static Rig *rig_on(const char *map) {
    RigConfig config = rig_default_config();
    config.maps[0] = map;
    return rig_create(&config);
}

static Guest *join(Rig *rig, GuestKind kind, LinkFaults link, FrameWatcher watcher) {
    GuestConfig config = guest_default_config();
    config.kind = kind;
    config.link = link;
    config.watcher = watcher;
    Guest *guest = rig_join(rig, &config);
    require(guest->scene);
    return guest;
}

static const Figure *figure_in(const Guest *viewer, const Guest *of) {
    return &viewer->scene->figures[guest_slot(of)];
}

static const Body *true_body(const Rig *rig, const Guest *guest) {
    return &rig_world(rig)->bodies[guest_slot(guest)];
}

TEST(without_input_delay_a_key_moves_the_own_body_in_the_next_tick) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, NULL);
    client_set_input_delay(guest->client, INPUT_DELAY_NONE);
    rig_run(rig, SETTLING);
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    rig_run(rig, guest->next_frame - rig->now);
    assert_true(figure_in(guest, guest)->vx > 0);
    assert_int_equal(true_body(rig, guest)->vx, 0);
    rig_destroy(rig);
}

typedef struct {
    int32_t slot, presses;
    uint8_t held;
} PressCount;

static void count_presses(Rig *rig) {
    PressCount *count = rig->context;
    uint8_t held = rig_world(rig)->bodies[count->slot].held.buttons;
    count->presses += (held & ~count->held) != 0;
    count->held = held;
}

TEST(a_tap_acts_and_sounds_exactly_once_whatever_the_link_does) {
    enum { TAPS = 60 };
    LinkFaults link = link_of(100, 30, 25);
    link.duplicate_percent = link.reorder_percent = 20;
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join(rig, GUEST_IS_SCRIPTED, link, NULL);
    rig_run(rig, SETTLING);
    PressCount count = {.slot = guest_slot(guest)};
    rig->context = &count;
    rig->after_host_update = count_presses;
    rig->wakes_every_tick = true;
    for (int i = 0; i < TAPS; i++) {
        client_set_input(guest->client, 0, (Input){.buttons = BUTTON_JUMP});
        client_set_input(guest->client, 0, (Input){0});
        rig_run(rig, SECOND);
    }
    assert_int_equal(count.presses, TAPS);
    assert_int_equal(guest->own_cue_counts[CUE_JUMP], TAPS);
    assert_int_equal(guest->own_cue_counts[CUE_AIR_JUMP], 0);
    assert_int_equal(guest->own_cue_counts[CUE_LAND], TAPS);
    rig_destroy(rig);
}

static void mash_buttons(Rig *rig, Guest *guest, const Scene *scene) {
    (void)scene;
    if (!rng_one_in(&rig->rng, 8)) return;
    client_set_input(guest->client, 0,
                     (Input){(int8_t)rng_between(&rig->rng, -MOVE_FULL, MOVE_FULL),
                             (uint8_t)rng_between(&rig->rng, 0, BUTTON_ALL)});
}

TEST(a_body_alone_is_never_corrected_while_its_inputs_are_on_time) {
    Rig *rig = rig_on(PLAYGROUND);
    Guest *guest = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, mash_buttons);
    const ClientStats *stats = client_stats(guest->client);
    rig_run(rig, SETTLING);
    uint64_t checked = 0;
    bool was_on_time = false;
    for (int second = 0; second < 60; second++) {
        rig_measure(rig, SECOND);
        bool on_time = stats->late_inputs == 0;
        if (on_time && was_on_time) {
            assert_int_equal(stats->corrections[0], stats->checked);
            checked += stats->checked;
        }
        was_on_time = on_time;
    }
    assert_true(checked > 1000);
    rig_destroy(rig);
}

static float drawn_gap(const Guest *viewer, const Guest *left, const Guest *right) {
    float width = (float)viewer->scene->tuning->body_width / FIXED_ONE;
    return figure_in(viewer, right)->x - figure_in(viewer, left)->x - width;
}

static void assert_steady_push(int8_t resistance) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *left = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, NULL);
    Guest *right = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, NULL);
    left->config.frame_length = right->config.frame_length = SECOND / 144;
    rig_run(rig, SETTLING);
    if (true_body(rig, left)->x > true_body(rig, right)->x) {
        Guest *other = left;
        left = right;
        right = other;
    }
    client_set_input(left->client, 0, (Input){.move = MOVE_FULL});
    while (drawn_gap(left, left, right) > 1) rig_run(rig, TICK_LENGTH);
    client_set_input(right->client, 0, (Input){.move = resistance});
    rig_run(rig, SECOND);

    Fixed start = true_body(rig, right)->x;
    rig_measure(rig, 0);
    for (Micros end = rig->now + 3 * SECOND; rig->now < end;) {
        rig_run(rig, SECOND / 144);
        assert_between(drawn_gap(left, left, right), -1, 1);
        assert_between(drawn_gap(right, left, right), -1, 1);
    }
    assert_true(resistance == -MOVE_FULL || true_body(rig, right)->x > start + PX(20));
    for (int32_t i = 0; i < rig->guest_count; i++) {
        const ClientStats *stats = client_stats(rig->guests[i].client);
        assert_true(stats->in_contact > 60);
        assert_int_equal(stats->corrections[0], stats->checked);
    }
    rig_destroy(rig);
}

TEST(a_steady_push_is_drawn_flush_and_never_corrected) {
    assert_steady_push(0);
    assert_steady_push(-1);
    assert_steady_push(-MOVE_FULL);
}

TEST(a_body_that_comes_close_goes_smoothly_from_interpolated_to_predicted) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *viewer = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, NULL);
    Guest *walker = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, NULL);
    rig_run(rig, SETTLING);
    int sign = true_body(rig, walker)->x < true_body(rig, viewer)->x ? 1 : -1;
    client_set_input(walker->client, 0, (Input){.move = (int8_t)(sign * MOVE_FULL)});
    rig_run(rig, SECOND / 2);

    const Figure *seen = figure_in(viewer, walker);
    assert_between(seen->predicted_share, 0, 0);
    assert_true((float)sign * ((float)true_body(rig, walker)->x / FIXED_ONE - seen->x) > 0);
    float walk_speed = (float)rig_world(rig)->tuning.walk_speed / FIXED_ONE;
    int blended_frames = 0;
    for (int frame = 0; seen->predicted_share < 1; frame++) {
        require(frame < 600);
        float before = seen->x;
        rig_run(rig, viewer->next_frame - rig->now);
        assert_between((float)sign * (seen->x - before), 0, 2.25 * walk_speed);
        blended_frames += seen->predicted_share > 0;
    }
    assert_true(blended_frames >= 8);
    rig_destroy(rig);
}

static Rig *brawl(const char *map, bool predict_others, FrameWatcher watcher, void *context) {
    Rig *rig = rig_on(map);
    rig->context = context;
    GuestConfig config = guest_default_config();
    config.kind = GUEST_FIGHTS;
    config.link = BAD_LINK;
    config.client.predict_others = predict_others;
    for (int i = 0; i < 8; i++) rig_add_guest(rig, &config);
    rig_run(rig, SETTLING);
    for (int i = 0; i < 8; i++) rig->guests[i].config.watcher = watcher;
    return rig;
}

TEST(predicting_the_others_makes_corrections_rare_and_small) {
    Figures figures[2];
    for (int predicted = 0; predicted < 2; predicted++) {
        Rig *rig = brawl("ring", predicted, NULL, NULL);
        figures[predicted] = rig_measure(rig, 60 * SECOND);
        rig_destroy(rig);
    }
    assert_between(figures[true].contact_percent, 100.0 / 3, 100);
    assert_between(figures[true].corrected_percent, 0.1, 12);
    assert_between(figures[true].corrected_percent, 0, figures[false].corrected_percent / 3);
    assert_between(figures[true].correction_p95_px, 0, 8);
}

typedef struct {
    TickTime at[8];
    Figure last[8][8]; /* by viewer, then by body */
    int32_t compared, smoothed, respawns;
} Drawings;

/* How far `moved` is outside the range from standing still to `speed`: a wall may hold it back. */
static float excess(float moved, float speed) {
    return fmaxf(moved - fmaxf(speed, 0), fminf(speed, 0) - moved);
}

static void check_motion(Drawings *drawings, const Figure *before, const Figure *after,
                         float ticks) {
    float dx = after->x - before->x, dy = after->y - before->y;
    assert_between(hypotf(dx, dy), 0, 80); /* a respawn is over 200 px away */
    if (before->predicted_share < 1 || after->predicted_share < 1) return;
    /* Frames come as a tick begins, so between two a body makes the step that the first showed. */
    float added =
        hypotf(fmaxf(excess(dx, before->vx * ticks), 0), fmaxf(excess(dy, before->vy * ticks), 0));
    assert_between(added, 0, 3);
    drawings->compared++;
    drawings->smoothed += added > 2;
}

static void check_drawing(Rig *rig, Guest *guest, const Scene *scene) {
    Drawings *drawings = rig->context;
    ptrdiff_t viewer = guest - rig->guests;
    TickTime then = drawings->at[viewer];
    TickTime now = clock_sync_input_time(&guest->client->clocks, guest->client->now);
    bool one_tick_on = now.tick == then.tick + 1 && now.fraction + then.fraction < 0.05F;
    drawings->at[viewer] = now;
    for (int32_t body = 0; body < 8; body++) {
        Figure before = drawings->last[viewer][body];
        const Figure *after = &scene->figures[body];
        drawings->last[viewer][body] = *after;
        if (!after->visible) continue;
        if (after->predicted_share > 0)
            assert_true(world_has_room(rig_world(rig), (Fixed)roundf(after->x * FIXED_ONE),
                                       (Fixed)roundf(after->y * FIXED_ONE)));
        if (!before.visible || before.life != after->life)
            drawings->respawns++;
        else if (one_tick_on)
            check_motion(drawings, &before, after, 1 + now.fraction - then.fraction);
    }
}

TEST(corrections_melt_slowly_and_outside_walls_and_respawns_do_not_fly) {
    static const char *const MAPS[] = {"ring", "corners"};
    for (size_t i = 0; i < sizeof MAPS / sizeof *MAPS; i++) {
        Drawings drawings = {0};
        Rig *rig = brawl(MAPS[i], true, check_drawing, &drawings);
        rig_run(rig, 40 * SECOND);
        assert_true(drawings.compared > 20000);
        assert_true(drawings.smoothed > 100);
        assert_true(drawings.respawns > 80);
        rig_destroy(rig);
    }
}

TEST(a_ring_out_shows_once_and_only_when_the_server_confirms_it) {
    Rig *rig = rig_on("ring");
    Guest *watcher = join(rig, GUEST_IS_SCRIPTED, BAD_LINK, NULL);
    Guest *faller = join(rig, GUEST_IS_SCRIPTED, link_of(400, 0, 0), NULL);
    rig_run(rig, SETTLING);
    int32_t slot = guest_slot(faller);
    int sign = true_body(rig, faller)->x > true_body(rig, watcher)->x ? 1 : -1;
    client_set_input(faller->client, 0, (Input){.move = (int8_t)(sign * MOVE_FULL)});
    while (rig_board(rig)->players[slot].falls == 0) rig_run(rig, MILLISECOND);
    client_set_input(faller->client, 0, (Input){0});

    rig_run(rig, 195 * MILLISECOND);
    assert_int_equal(faller->cue_counts[CUE_RING_OUT], 0);
    assert_int_equal(faller->scene->board->players[slot].score, 0);
    for (int ms = 0; ms < 100 && faller->cue_counts[CUE_RING_OUT] == 0; ms++)
        rig_run(rig, MILLISECOND);
    assert_false(faller->scene->figures[slot].visible); /* it does not fall a second time */
    rig_run(rig, 2 * SECOND);
    assert_int_equal(faller->cue_counts[CUE_RING_OUT], 1);
    assert_int_equal(watcher->cue_counts[CUE_RING_OUT], 1);
    assert_int_equal(faller->scene->board->players[slot].score, -1);
    rig_destroy(rig);
}

TEST(a_client_with_other_rules_says_so_and_plays_without_prediction) {
    Rig *rig = rig_on(CORRIDOR);
    GuestConfig config = guest_default_config();
    config.client.rules_version = RULES_VERSION + 1;
    config.link = link_of(100, 0, 0);
    Guest *guest = rig_join(rig, &config);
    require(guest->scene);
    assert_contains(guest->last_chat, "other rules");
    rig_run(rig, SETTLING);

    const Figure *own = figure_in(guest, guest);
    float start = own->x;
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    rig_run(rig, 100 * MILLISECOND);
    assert_between(own->x, start, start);
    rig_run(rig, SECOND);
    assert_true(own->x > start + 100);
    assert_between(own->predicted_share, 0, 0);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_input_delay_a_key_moves_the_own_body_in_the_next_tick),
        cmocka_unit_test(a_tap_acts_and_sounds_exactly_once_whatever_the_link_does),
        cmocka_unit_test(a_body_alone_is_never_corrected_while_its_inputs_are_on_time),
        cmocka_unit_test(a_steady_push_is_drawn_flush_and_never_corrected),
        cmocka_unit_test(a_body_that_comes_close_goes_smoothly_from_interpolated_to_predicted),
        cmocka_unit_test(predicting_the_others_makes_corrections_rare_and_small),
        cmocka_unit_test(corrections_melt_slowly_and_outside_walls_and_respawns_do_not_fly),
        cmocka_unit_test(a_ring_out_shows_once_and_only_when_the_server_confirms_it),
        cmocka_unit_test(a_client_with_other_rules_says_so_and_plays_without_prediction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
