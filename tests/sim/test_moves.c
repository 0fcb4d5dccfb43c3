/* The moves and tiles of rules version 2. A trial also runs mirrored. */
#include "sim/trial.h"

#include <stdio.h>

#define STANDS TRIAL_HALL "body A 400 70\n"
#define BELT "set conveyor_speed 2\nmap\n..........\n..........\n..........\n#>>>>>##<<\nend\n"

static const Body *at(int32_t tick) {
    if (trial_world()->tick < (Tick)tick) trial_run_to(tick);
    return trial_body(A);
}

TEST(a_jump_leaves_the_ground_after_its_crouch_and_a_tap_is_a_low_one) {
    trial_start(STANDS "set jump_crouch_ticks 3\nbody B 100 70\n"
                       "input A 1-30 jump right\ninput B 1 jump\n");
    assert_true(at(3)->grounded);
    assert_int_equal(trial_moved(A), PX(3 * 0.375));
    assert_int_equal(at(4)->vy, PX(-9.5));
    assert_int_equal(trial_body(B)->vy, PX(-4.5));
}

TEST(an_air_dash_keeps_its_height_and_comes_once_between_landings) {
    trial_start("set air_dashes 1\nset step_cooldown_ticks 0\n" TRIAL_HALL "body A 100 -400\n"
                "input A 1 dash\ninput A 22 dash\ninput A 90 jump\ninput A 93 dash\n");
    assert_int_equal(at(9)->action, ACTION_WINDUP);
    assert_int_equal(at(19)->x, PX(180));
    assert_int_equal(at(19)->y, PX(-400));
    assert_int_equal(at(22)->action, ACTION_NONE);
    assert_true(body_is_air_dashing(at(93)));
}

TEST(an_air_dash_carries_a_body_in_the_air_and_takes_its_air_dash) {
    trial_start("set air_dashes 1\nset gravity 0\n" TRIAL_HALL "body A 100 0\nbody B 130 0\n"
                "input A 1 dash\ninput B 40 dash\n");
    at(15);
    assert_int_equal(trial_report(B)->row, ROW_D4);
    at(20);
    assert_int_equal(trial_body(B)->action, ACTION_STAGGER);
    at(40);
    assert_int_equal(trial_body(B)->action, ACTION_NONE);
}

/* Runs on through the next jump to its landing, and returns how long the body stood before it. */
static int32_t ticks_to_take_off(int32_t *tick) {
    int32_t start = *tick;
    while (at(*tick)->grounded) ++*tick;
    int32_t waited = *tick - start;
    while (!at(*tick)->grounded) ++*tick;
    return waited;
}

TEST(jumps_in_a_row_leave_a_body_winded_until_it_has_rested) {
    char presses[4096] = "";
    for (int32_t tick = 1; tick < 300; tick += 2)
        snprintf(presses + strlen(presses), sizeof presses - strlen(presses), "input A %d jump\n",
                 (int)tick);
    trial_start(STANDS "set air_jumps 0\nset jumps_before_rest 3\nset jump_rest_ticks 30\n%s",
                presses);
    int32_t tick = 1;
    for (int32_t jump = 0; jump < 3; jump++) assert_between(ticks_to_take_off(&tick), 0, 1);
    assert_true(body_is_winded(at(tick)));
    assert_int_equal(ticks_to_take_off(&tick), 30);
    assert_between(ticks_to_take_off(&tick), 0, 1);
}

TEST(a_conveyor_carries_its_load_until_a_body_is_in_the_way) {
    trial_start(BELT "body A 30 30\nbody B 125 30\n");
    assert_int_equal(at(10)->x, PX(50));
    assert_int_equal(at(10)->vx, 0);
    assert_int_equal(at(60)->x, PX(125 - 18));
    assert_int_equal(trial_body(B)->x, PX(125));
}

TEST(a_walk_adds_to_a_conveyor) {
    trial_start(BELT "body A 90 30 vx=-3.5\ninput A 1-5 left\n");
    at(5);
    assert_int_equal(trial_moved(A), PX(-1.5));
}

TEST(an_updraft_lifts_a_body_unless_it_holds_down) {
    trial_start("set updraft_speed 4\nmap\n!!!!\n!!!!\n!!!!\n!!!!\n####\nend\n"
                "body A 0 50\nbody B 50 50\ninput B 1-20 down\n");
    assert_int_equal(at(1)->vy, PX(-0.5));
    assert_int_equal(at(12)->vy, PX(-4));
    assert_true(trial_body(B)->grounded);
}

TEST(a_pile_of_16_in_a_corner_is_apart_within_5_s) {
    enum { PILE = 16, WIDTH = 40, HEIGHT = 4 };
    static uint8_t cells[WIDTH * HEIGHT];
    static const Input IDLE[WORLD_MAX_BODIES];
    static World world;
    static StepReport report;
    memset(cells + (size_t)WIDTH * (HEIGHT - 1), TILE_SOLID, WIDTH);
    Tuning tuning = tuning_default();
    world_init(&world, &(TileMap){WIDTH, HEIGHT, .walls = true, .cells = cells}, &tuning);
    for (int32_t slot = 0; slot < PILE; slot++)
        world.bodies[slot] = world_body_at(&world, 0, PX(30));
    for (int32_t tick = 0; tick < 5 * tuning.tick_rate; tick++) world_step(&world, IDLE, &report);
    for (int32_t a = 0; a < PILE; a++)
        for (int32_t b = 0; b < a; b++)
            assert_between(int_abs(world.bodies[a].x - world.bodies[b].x), tuning.body_width,
                           INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_leaves_the_ground_after_its_crouch_and_a_tap_is_a_low_one),
        cmocka_unit_test(an_air_dash_keeps_its_height_and_comes_once_between_landings),
        cmocka_unit_test(an_air_dash_carries_a_body_in_the_air_and_takes_its_air_dash),
        cmocka_unit_test(jumps_in_a_row_leave_a_body_winded_until_it_has_rested),
        cmocka_unit_test(a_conveyor_carries_its_load_until_a_body_is_in_the_way),
        cmocka_unit_test(a_walk_adds_to_a_conveyor),
        cmocka_unit_test(an_updraft_lifts_a_body_unless_it_holds_down),
        cmocka_unit_test(a_pile_of_16_in_a_corner_is_apart_within_5_s),
    };
    return cmocka_run_group_tests(tests, NULL, trial_end);
}
