/* The input delay: how it is chosen, and what a player sees and hears of a press under it. */
#include "netcode/rig.h"
#include "netcode/stages.h"
#include "support/check.h"

#define TICK_LENGTH (SECOND / 60)

static Guest *join(Rig *rig, int32_t round_trip_ms, InputDelayChoice choice) {
    GuestConfig config = guest_default_config();
    config.link = link_of(round_trip_ms, 0, 0);
    config.client.input_delay = choice;
    Guest *guest = rig_join(rig, &config);
    rig_run(rig, 3 * SECOND);
    return guest;
}

static Rig *rig_on(const char *map) {
    RigConfig config = rig_default_config();
    config.maps[0] = map;
    return rig_create(&config);
}

static int32_t delay_of(const Guest *guest) {
    return client_stats(guest->client)->input_delay_ticks;
}

static const Figure *own_figure(const Guest *guest) {
    return &guest->scene->figures[guest_slot(guest)];
}

static void assert_has_no_delay(Rig *rig, Guest *guest, const Scene *scene) {
    (void)rig;
    (void)scene;
    assert_int_equal(delay_of(guest), 0);
}

TEST(a_local_network_never_has_any_and_a_long_link_has_two_ticks) {
    Rig *rig = rig_on(CORRIDOR);
    for (int32_t round_trip_ms = 0; round_trip_ms <= 4; round_trip_ms += 2) {
        GuestConfig local = guest_default_config();
        local.link = link_of(round_trip_ms, 0, 0);
        local.watcher = assert_has_no_delay;
        rig_join(rig, &local);
    }
    assert_int_equal(delay_of(join(rig, 30, INPUT_DELAY_AUTO)), 2);
    assert_int_equal(delay_of(join(rig, 400, INPUT_DELAY_AUTO)), 2);
    rig_destroy(rig);
}

static int32_t chosen(InputDelay *delay, int32_t round_trip_ms, Micros tick_length) {
    input_delay_update(delay, &(InputDelayFacts){.round_trip = round_trip_ms * MILLISECOND,
                                                 .tick_length = tick_length});
    return delay->ticks;
}

TEST(a_link_at_a_threshold_does_not_flap_and_slow_ticks_get_fewer) {
    InputDelay delay = {0};
    assert_int_equal(chosen(&delay, 19, TICK_LENGTH), 1);
    assert_int_equal(chosen(&delay, 21, TICK_LENGTH), 1);
    assert_int_equal(chosen(&delay, 24, TICK_LENGTH), 2);
    assert_int_equal(chosen(&delay, 19, TICK_LENGTH), 2);
    assert_int_equal(chosen(&delay, 200, SECOND / 30), 1);
    assert_int_equal(chosen(&delay, 200, SECOND / 20), 0);
}

TEST(it_follows_the_link_only_at_a_respawn) {
    Rig *rig = rig_on("ring");
    Guest *guest = join(rig, 0, INPUT_DELAY_AUTO);
    guest_set_link(guest, link_of(100, 0, 0));
    rig_run(rig, 10 * SECOND);
    uint8_t life = own_figure(guest)->life;
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    for (int tick = 0; rig_world(rig)->bodies[guest_slot(guest)].present; tick++) {
        require(tick < 600);
        assert_int_equal(delay_of(guest), 0);
        rig_run(rig, TICK_LENGTH);
    }
    client_set_input(guest->client, 0, (Input){0});
    while (!own_figure(guest)->visible || own_figure(guest)->life == life)
        rig_run(rig, TICK_LENGTH);
    assert_int_equal(delay_of(guest), 2);
    rig_destroy(rig);
}

TEST(it_follows_the_link_between_rounds) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    config.host.rules.countdown_s = 3;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig, 100, INPUT_DELAY_AUTO);
    join(rig, 0, INPUT_DELAY_AUTO);
    rig_run(rig, 2 * SECOND);
    guest_set_link(guest, link_of(0, 0, 0));
    rig_run(rig, 10 * SECOND);
    assert_int_equal(delay_of(guest), 2);
    require(host_restart(rig->host, NULL, &(Error){0}));
    rig_run(rig, 2 * SECOND);
    assert_int_equal(rig_board(rig)->status.phase, PHASE_COUNTDOWN);
    assert_int_equal(delay_of(guest), 0);
    rig_destroy(rig);
}

/* Presses just after a tick, and draws a frame. */
static void press(Rig *rig, Guest *guest, Input input) {
    rig_run(rig, guest->next_frame - rig->now + MILLISECOND);
    client_set_input(guest->client, 0, input);
    guest->next_frame = rig->now;
    rig_run(rig, 1);
}

static int32_t ticks_until_it_moves(int32_t round_trip_ms, int32_t delay_ticks) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join(rig, round_trip_ms, INPUT_DELAY_NONE + delay_ticks);
    float start = own_figure(guest)->x;
    press(rig, guest, (Input){.move = MOVE_FULL});
    int32_t ticks = 0;
    for (; own_figure(guest)->vx == 0; ticks++) rig_run(rig, TICK_LENGTH);

    /* Also a delay that is longer than the link must draw a steady walk. */
    rig_run(rig, SECOND / 4);
    guest->config.frame_length = SECOND / 240;
    rig_run(rig, 2 * TICK_LENGTH);
    for (int frame = 0; frame < 100; frame++) {
        float before = own_figure(guest)->x;
        rig_run(rig, guest->next_frame - rig->now);
        assert_between(own_figure(guest)->x - before, 0.7, 1.1);
    }
    assert_true(own_figure(guest)->x > start);
    assert_int_equal(client_stats(guest->client)->corrected, 0);
    rig_destroy(rig);
    return ticks;
}

TEST(motion_comes_later_by_just_the_delay_that_was_set) {
    for (int32_t ticks = 0; ticks <= INPUT_DELAY_MAX_TICKS; ticks++) {
        assert_int_equal(ticks_until_it_moves(100, ticks), 1 + ticks);
        assert_int_equal(ticks_until_it_moves(0, ticks), 1 + ticks);
    }
}

TEST(the_pose_and_the_sound_of_a_press_come_at_once_and_only_once) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join(rig, 100, INPUT_DELAY_NONE + INPUT_DELAY_MAX_TICKS);
    bool faces_left = own_figure(guest)->faces_left;
    press(rig, guest, (Input){.move = faces_left ? MOVE_FULL : -MOVE_FULL});
    assert_int_equal(own_figure(guest)->faces_left, !faces_left);

    static const struct {
        uint8_t button;
        Pose pose;
        CueKind cue;
        int32_t ticks_to_cue;
    } PRESSES[] = {{BUTTON_DASH, POSE_WINDUP, CUE_WINDUP, 0},
                   {BUTTON_BACKSTEP, POSE_BACKSTEP, CUE_BACKSTEP, 0},
                   {BUTTON_JUMP, POSE_CROUCH, CUE_JUMP, 3}};
    for (size_t i = 0; i < sizeof PRESSES / sizeof *PRESSES; i++) {
        client_set_input(guest->client, 0, (Input){0});
        rig_run(rig, 2 * SECOND);
        press(rig, guest, (Input){.buttons = PRESSES[i].button});
        /* These two leave the rest of their tick for a side to join them. */
        if (PRESSES[i].button != BUTTON_JUMP) rig_run(rig, guest->next_frame - rig->now);
        assert_int_equal(own_figure(guest)->pose, PRESSES[i].pose);
        assert_between(own_figure(guest)->vx, 0, 0);
        if (PRESSES[i].ticks_to_cue > 0) rig_run(rig, (PRESSES[i].ticks_to_cue + 1) * TICK_LENGTH);
        assert_int_equal(guest->own_cue_counts[PRESSES[i].cue], 1);
        rig_run(rig, SECOND);
        assert_int_equal(guest->own_cue_counts[PRESSES[i].cue], 1);
    }
    rig_destroy(rig);
}

TEST(a_press_that_the_rules_refuse_shows_nothing) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join(rig, 100, INPUT_DELAY_AUTO);
    press(rig, guest, (Input){.buttons = BUTTON_BACKSTEP});
    client_set_input(guest->client, 0, (Input){0});
    rig_run(rig, TICK_LENGTH);
    while (own_figure(guest)->pose != POSE_FREE) rig_run(rig, TICK_LENGTH);
    press(rig, guest, (Input){.buttons = BUTTON_DASH});
    rig_run(rig, TICK_LENGTH);
    assert_int_equal(own_figure(guest)->pose, POSE_FREE);
    rig_run(rig, SECOND);
    assert_int_equal(guest->own_cue_counts[CUE_WINDUP], 0);
    rig_destroy(rig);
}

TEST(a_dash_goes_to_the_side_that_is_pressed_just_after_it) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join(rig, 40, INPUT_DELAY_AUTO);
    const Body *body = &rig_world(rig)->bodies[guest_slot(guest)];
    bool faced_left = body->faces_left;
    press(rig, guest, (Input){.buttons = BUTTON_DASH});
    rig_run(rig, 5 * MILLISECOND);
    client_set_input(guest->client, 0, (Input){faced_left ? MOVE_FULL : -MOVE_FULL, BUTTON_DASH});
    rig_run(rig, 12 * TICK_LENGTH);
    assert_int_not_equal(body->action, ACTION_NONE);
    assert_int_equal(body->faces_left, !faced_left);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_local_network_never_has_any_and_a_long_link_has_two_ticks),
        cmocka_unit_test(a_link_at_a_threshold_does_not_flap_and_slow_ticks_get_fewer),
        cmocka_unit_test(it_follows_the_link_only_at_a_respawn),
        cmocka_unit_test(it_follows_the_link_between_rounds),
        cmocka_unit_test(motion_comes_later_by_just_the_delay_that_was_set),
        cmocka_unit_test(the_pose_and_the_sound_of_a_press_come_at_once_and_only_once),
        cmocka_unit_test(a_press_that_the_rules_refuse_shows_nothing),
        cmocka_unit_test(a_dash_goes_to_the_side_that_is_pressed_just_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
