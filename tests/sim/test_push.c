/* The push table, crowds, overlaps and stagger. A trial also runs mirrored and swapped. */
#include "sim/push_table.h"
#include "sim/trial.h"

/* Full drive at once, so that the first tick shows the row. */
#define SNAPPY "set walk_accel 8\nset walk_speed 4\nset dash_windup_ticks 0\n" TRIAL_HALL

typedef struct {
    const char *name;
    PushRow row;
    bool at_wall;
    const char *one, *other; /* their inputs; "one" is on the left, and both face inward */
    double speed;
} RowCase;

/* clang-format off */
static const RowCase ROW_CASES[] = {
    {"W1_equal_walkers_hold",                ROW_W1, false, "right",      "left",          0},
    {"W2_the_faster_wins_by_the_difference", ROW_W2, false, "right",      "left:1",        3},
    {"W2_also_out_of_a_corner",              ROW_W2, true,  "right:1",    "left",          -3},
    {"W3_the_slower_sets_the_pace",          ROW_W3, false, "right",      "right:2",       2},
    {"W3_also_in_the_air",                   ROW_W3, false, "right jump", "right:2 jump",  2},
    {"W4_a_still_body_moves_at_a_quarter",   ROW_W4, false, "right",      "",              1},
    {"W5_a_wall_holds_a_still_body",         ROW_W5, true,  "right",      "",              0},
    {"W5_a_wall_holds_a_slower_walker",      ROW_W5, true,  "right",      "left:1",        0},
    {"W5_a_wall_holds_one_who_walks_into_it",ROW_W5, true,  "right",      "right",         0},
    {"D1_two_dashes_hold",                   ROW_D1, false, "dash",       "dash",          0},
    {"D2_resistance_halves_a_dash",          ROW_D2, false, "dash",       "left:1",        4},
    {"D2_wins_over_the_air_rows",            ROW_D2, false, "dash",       "left jump",     4},
    {"D3_a_dash_carries_one_who_leaves",     ROW_D3, false, "dash",       "right",         8},
    {"D3_also_a_backstep",                   ROW_D3, false, "dash",       "backstep",      8},
    {"D4_a_dash_carries_a_still_body",       ROW_D4, false, "dash",       "",              8},
    {"D4_wins_over_the_air_rows",            ROW_D4, false, "dash",       "jump",          8},
    {"D5_a_wall_holds_one_who_resists",      ROW_D5, true,  "dash",       "left",          0},
    {"D6_a_wall_holds_a_still_body",         ROW_D6, true,  "dash",       "",              0},
    {"B1_a_backstep_into_a_wall_holds",      ROW_B1, true,  "right",      "backstep",      0},
    {"A1_jumpers_hold_whatever_their_speed", ROW_A1, false, "right jump", "left:1 jump",   0},
    {"A2_a_jumper_moves_a_still_body",       ROW_A2, false, "right jump", "",              2},
    {"A2_a_jumper_moves_a_still_jumper",     ROW_A2, false, "right jump", "jump",          2},
    {"A2_a_walker_moves_a_still_jumper",     ROW_A2, false, "right",      "jump",          2},
    {"A3_a_wall_holds_a_jumper",             ROW_A3, true,  "right jump", "jump",          0},
    {"A4_a_wall_holds_one_who_stands",       ROW_A4, true,  "right jump", "",              0},
    {"A5_a_walker_holds_a_jumper",           ROW_A5, false, "right jump", "left:1",        0},
};
/* clang-format on */

enum { ROW_CASE_COUNT = sizeof ROW_CASES / sizeof *ROW_CASES };

static void expect_both_move(PushRow row, Fixed speed) {
    for (int32_t slot = A; slot <= B; slot++) {
        assert_string_equal(push_row_name(trial_report(slot)->row), push_row_name(row));
        assert_int_equal(trial_moved(slot), speed);
        assert_true(trial_report(slot)->touching);
    }
}

static void check_row(void **state) {
    const RowCase *test = *state;
    int x = test->at_wall ? 782 : 400;
    trial_start(SNAPPY "body A %d 70\nbody B %d 70 facing=left\ninput A 1-9 %s\ninput B 1-9 %s\n",
                x - 18, x, test->one, test->other);
    for (int tick = 1; tick <= 3; tick++) {
        trial_run_to(tick);
        expect_both_move(test->row, PX(test->speed));
        if (test->speed == 0) assert_int_equal(trial_report(B)->moved_by, NO_BODY);
    }
}

TEST(B2_a_backstep_away_keeps_its_full_speed) {
    const char *pair = "body A 382 70\nbody B 400 70 facing=left\n"
                       "input A 1-9 right\ninput B 1 backstep\n";
    trial_start(SNAPPY "%s", pair);
    trial_run_to(2);
    assert_int_equal(trial_moved(B), PX(6));
    trial_start(SNAPPY "set walk_speed 7\n%s", pair);
    trial_run_to(2);
    expect_both_move(ROW_B2, PX(6));
}

TEST(a_backstep_into_somebody_is_a_walk_at_that_speed) {
    trial_start(SNAPPY "body A 382 70 facing=left\nbody B 400 70\n"
                       "input A 1 backstep\ninput B 2 left\n");
    trial_run_to(1);
    expect_both_move(ROW_W4, PX(1.5));
    trial_run_to(2);
    expect_both_move(ROW_W2, PX(2));
}

TEST(a_wind_up_counts_as_still_and_then_its_dash_holds) {
    trial_start(SNAPPY "set dash_windup_ticks 4\nbody A 382 70\nbody B 400 70 facing=left\n"
                       "input A 1 dash\ninput B 3 dash\n");
    trial_run_to(6);
    expect_both_move(ROW_D4, PX(8));
    trial_run_to(14);
    expect_both_move(ROW_D1, 0);
    trial_run_to(15);
    assert_int_equal(trial_body(B)->action, ACTION_DASH);
}

TEST(bodies_close_up_first_and_push_from_the_next_tick) {
    trial_start(SNAPPY "body A 381 70\nbody B 400 70\ninput A 1-9 right\n");
    trial_run_to(1);
    assert_int_equal(trial_moved(A), PX(1));
    assert_int_equal(trial_moved(B), 0);
    trial_run_to(2);
    expect_both_move(ROW_W4, PX(1));
    assert_true(trial_report(A)->pushing);
    assert_false(trial_report(B)->pushing);
    assert_int_equal(trial_report(B)->moved_by, A);
}

TEST(a_held_walker_reaches_full_drive) {
    trial_start(TRIAL_HALL "body A 764 70\nbody B 782 70\ninput A 1-30 right\n");
    trial_run_to(30);
    expect_both_move(ROW_W5, 0);
    assert_int_equal(trial_body(A)->vx, PX(3.5));
}

TEST(head_on_bodies_share_the_gap_and_an_odd_rest_is_contact) {
    trial_start(SNAPPY
                "body A 379.996 70\nbody B 400 70\ninput A 1-9 right:3\ninput B 1-9 left:1\n");
    trial_run_to(1);
    assert_int_equal(trial_moved(A), PX(1.5));
    assert_int_equal(trial_moved(B), PX(-0.5));
    assert_int_equal(trial_gap(A, B), 1);
    trial_run_to(2);
    expect_both_move(ROW_W2, PX(2));
}

TEST(the_fastest_head_on_dashes_neither_pass_nor_stick) {
    trial_start(SNAPPY "set max_speed 128\nset dash_speed 128\nbody A 350 70\n"
                       "body B 400 70 facing=left\ninput A 1 dash\ninput B 1 dash\n"
                       "input A 11-20 left\ninput B 11-20 right\n");
    trial_run_to(10);
    assert_int_equal(trial_body(A)->x, PX(366));
    expect_both_move(ROW_D1, 0);
    trial_run_to(20);
    assert_true(trial_gap(A, B) > PX(60));
}

TEST(nobody_stands_on_a_head) {
    trial_start(TRIAL_HALL "body A 395 -60\nbody B 400 70\nbody C 100 -60\n");
    for (int tick = 1; tick <= 50; tick++) {
        trial_run_to(tick);
        assert_int_equal(trial_body(A)->y, trial_body(C)->y);
    }
    assert_int_equal(trial_body(A)->y, PX(70));
    assert_int_equal(trial_gap(A, B), 0);
}

TEST(the_crowd_rule_for_two_is_the_table) {
    static const unsigned GAITS[] = {GAIT_WALK, GAIT_AIR, GAIT_WALK | GAIT_BACKSTEP,
                                     GAIT_AIR | GAIT_BACKSTEP, GAIT_DASH};
    static const Fixed DRIVES[] = {-3001, -2047, -897, -1, 0, 1, 897, 2047, 3001};
    for (int i = 0; i < 5 * 5 * 9 * 9; i++) {
        Contender pair[2] = {{DRIVES[i % 9], GAITS[i / 81 % 5], false},
                             {DRIVES[i / 9 % 9], GAITS[i / 405], false}};
        bool possible = pair[0].drive > pair[1].drive;
        Crowd crowds[2];
        for (int n = 0; n < 2; n++) {
            bool dashing = pair[n].gait == GAIT_DASH;
            possible &= !dashing || int_abs(pair[n].drive) == 2047;
            crowds[n] = crowd_of_one(pair[n].drive, dashing, pair[n].gait & GAIT_AIR);
        }
        if (!possible) continue;
        crowd_join(&crowds[0], &crowds[1]);
        PushVerdict verdict = push_table_judge(pair[0], pair[1]);
        assert_int_not_equal(verdict.row, ROW_NONE);
        assert_int_equal(verdict.speed, crowd_speed(&crowds[0]));
    }
}

static void start_three(const char *a, const char *b, const char *c) {
    trial_start(SNAPPY "body A 364 70\nbody B 382 70\nbody C 400 70 facing=left\n"
                       "input A 1-9 %s\ninput B 1-9 %s\ninput C 1-9 %s\n",
                a, b, c);
    trial_run_to(2);
}

static void expect_crowd(const char *a, const char *b, const char *c, Fixed speed) {
    start_three(a, b, c);
    for (int32_t slot = A; slot <= C; slot++) assert_int_equal(trial_moved(slot), speed);
}

TEST(crowds_add_up_their_drives) {
    expect_crowd("right", "", "", PX(0.5));
    expect_crowd("right", "right", "", PX(2));
    expect_crowd("right", "right", "left", PX(4));
    expect_crowd("right", "", "left", 0);
    expect_crowd("right", "right:1", "", PX(1));
    expect_crowd("right", "jump", "", PX(1));
    expect_crowd("right", "right jump", "left:1", 0);
}

TEST(in_crowds_the_side_with_more_dashes_wins) {
    expect_crowd("dash", "", "", PX(8));
    expect_crowd("dash", "", "left:1", PX(4));
    expect_crowd("dash", "dash", "dash", PX(4));
    expect_crowd("dash", "right", "dash", 0);
}

TEST(nobody_is_pulled) {
    start_three("right:1", "dash", "");
    assert_int_equal(trial_moved(A), PX(1));
    assert_int_equal(trial_moved(C), PX(8));
    /* A shoves B and C, at two heights. A wall behind B stops A, and so C. */
    trial_start(SNAPPY "set gravity 0\nbody A 764 30\nbody B 782 50\nbody C 782 10\n"
                       "input A 1 right\n");
    trial_world()->map.walls = false;
    trial_world()->map.cells[2 * 40 + 39] = TILE_SOLID;
    for (int32_t slot = A; slot <= C; slot++) trial_body(slot)->x -= PX(20);
    trial_run_to(1);
    assert_int_equal(trial_moved(C), 0);
}

TEST(moved_by_names_a_dasher_and_then_the_nearest_through_a_chain) {
    start_three("right", "", "");
    assert_int_equal(trial_report(A)->moved_by, NO_BODY);
    assert_int_equal(trial_report(C)->moved_by, A);
    start_three("right", "right", "");
    assert_int_equal(trial_report(B)->moved_by, NO_BODY);
    assert_int_equal(trial_report(C)->moved_by, B);
    start_three("dash", "right", "");
    assert_int_equal(trial_report(C)->moved_by, A);
}

TEST(S1_an_overlap_in_the_open_is_undone_and_stops_at_contact) {
    trial_start(TRIAL_HALL "body A 400 70\nbody B 413 70\n");
    for (int tick = 1; tick <= 4; tick++) {
        trial_run_to(tick);
        Fixed each = tick <= 2 ? PX(1) : tick == 3 ? PX(0.5) : 0;
        assert_int_equal(trial_moved(A), -each);
        assert_int_equal(trial_moved(B), each);
        assert_int_equal(trial_report(A)->row, each ? ROW_S1 : ROW_NONE);
    }
}

TEST(S2_an_overlap_at_a_wall_moves_the_other_out) {
    trial_start(TRIAL_HALL "body A 0 70\nbody B 2 70\n");
    trial_run_to(1);
    assert_int_equal(trial_report(B)->row, ROW_S2);
    assert_int_equal(trial_moved(B), PX(12));
    trial_run_to(2);
    assert_int_equal(trial_body(A)->x, 0);
    assert_int_equal(trial_gap(A, B), 0);
}

static void expect_corner_goes_to(int32_t winner, const char *bodies) {
    trial_start(SNAPPY "%s", bodies);
    trial_run_to(60);
    assert_int_equal(trial_body(winner)->x, 0);
    assert_true(trial_gap(winner, winner == A ? B : A) >= 0);
}

TEST(a_newcomer_takes_the_corner) {
    /* A landing behind, a jump from below, and a dash beneath a jump. */
    expect_corner_goes_to(B, "body A 0 70\nbody B 20 -40\ninput B 1-6 left\n");
    expect_corner_goes_to(B, "body A 0 70\nbody B 0 -40\n");
    expect_corner_goes_to(B, "body A 0 70\nbody B 40 70\ninput A 1-40 jump\ninput B 5 left dash\n");
    trial_start("sides walls\nmap\n....\n....\n==..\n....\n....\n####\nend\n"
                "body A 0 10\nbody B 5 70\ninput B 1-10 left\ninput B 11-40 jump\n");
    trial_run_to(60);
    assert_int_equal(trial_body(B)->x, 0);
    assert_int_equal(trial_gap(B, A), 0);
}

TEST(only_a_newcomer_that_is_close_and_heads_for_the_wall_is_nudged) {
    expect_corner_goes_to(B, "body A 0 70\nbody B 4 40\ninput B 1 left:1\n");
    expect_corner_goes_to(A, "body A 0 70\nbody B 4.004 40\ninput B 1 left:1\n");
    expect_corner_goes_to(A, "body A 0 70\nbody B 4 40\n");
}

TEST(in_a_narrow_shaft_the_overlap_stays) {
    trial_start("map\n#.#\n#.#\n###\nend\nbody A 20.5 10\nbody B 21 10\n");
    trial_run_to(30);
    assert_int_equal(trial_body(A)->x, PX(20));
    assert_int_equal(trial_body(B)->x, PX(22));
    assert_int_equal(trial_moved(A) | trial_moved(B), 0);
}

TEST(twins_on_one_spot_come_apart_and_no_slot_is_favoured) {
    int a_went_left = 0;
    for (Tick tick = 0; tick < 400; tick++) {
        StepReport report;
        trial_start(TRIAL_HALL "body A 400 70\nbody B 400 70\n");
        trial_world()->tick = tick;
        for (int i = 0; i < 9; i++)
            world_step(trial_world(), (Input[WORLD_MAX_BODIES]){0}, &report);
        assert_int_equal(int_abs(trial_body(A)->x - trial_body(B)->x), PX(18));
        a_went_left += trial_body(A)->x < trial_body(B)->x;
    }
    assert_between(a_went_left, 160, 240);
}

/* B holds left and taps jump throughout the stagger, to no effect. */
static void expect_stagger(int first_tick, int ticks, Fixed speed) {
    for (int tick = first_tick; tick < first_tick + ticks; tick++) {
        trial_run_to(tick);
        assert_int_equal(trial_body(B)->vx, speed);
        assert_int_equal(trial_moved(B), speed);
        assert_true(trial_body(B)->grounded);
    }
    trial_run_to(first_tick + ticks);
    assert_true(trial_body(B)->vx < PX(4));
}

TEST(a_body_that_a_dash_lets_go_staggers_and_longer_each_time) {
    trial_start(SNAPPY "body A 10 70\nbody B 28 70\ninput A 1 dash\ninput A 101 dash\n"
                       "input B 11-22 left\ninput B 11 jump\ninput B 15 jump\n");
    expect_stagger(11, 12, PX(8));
    trial_run_to(100);
    trial_body(A)->x = trial_body(B)->x - PX(18);
    expect_stagger(111, 15, PX(8));
}

TEST(a_stagger_keeps_the_speed_of_a_resisted_dash) {
    trial_start(SNAPPY "body A 10 70\nbody B 28 70\ninput A 1 dash\ninput B 1-30 left\n");
    expect_stagger(11, 12, PX(4));
}

TEST(a_stagger_of_0_ticks_is_off) {
    trial_start(SNAPPY "set stagger_ticks 0\nbody A 10 70\nbody B 28 70\ninput A 1 dash\n");
    trial_run_to(11);
    assert_int_equal(trial_body(B)->vx, 0);
}

static void start_walk_into_b(void) {
    trial_start(SNAPPY "body A 382 70\nbody B 400 70\ninput A 1-30 right jump\n"
                       "set jump_speed 0\n");
}

TEST(a_shielded_or_rung_out_body_is_passed_through) {
    for (int shielded = 0; shielded <= 1; shielded++) {
        start_walk_into_b();
        trial_body(B)->shield_ticks = shielded ? 5 : 0;
        trial_body(B)->rung_out = !shielded;
        trial_run_to(5);
        assert_int_equal(trial_body(A)->x, PX(402));
        assert_int_equal(trial_body(B)->x, PX(400));
        trial_run_to(6);
        assert_int_equal(trial_report(A)->touching, shielded);
    }
}

TEST(nobody_pushes_while_paused_held_or_out_of_time) {
    for (Flow flow = FLOW_HELD; flow < FLOW_COUNT; flow++) {
        start_walk_into_b();
        trial_world()->flow = flow;
        trial_body(A)->y -= PX(1);
        trial_run_to(5);
        assert_int_equal(trial_body(A)->x, PX(382));
        assert_int_equal(trial_body(B)->x, PX(400));
        assert_int_equal(trial_body(A)->vx, flow == FLOW_TIME_UP ? PX(4) : 0);
        assert_int_equal(trial_body(A)->y, flow == FLOW_PAUSED ? PX(69) : PX(70));
    }
}

int main(void) {
    struct CMUnitTest rows[ROW_CASE_COUNT];
    for (int i = 0; i < ROW_CASE_COUNT; i++)
        rows[i] =
            (struct CMUnitTest){ROW_CASES[i].name, check_row, NULL, NULL, (void *)&ROW_CASES[i]};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(B2_a_backstep_away_keeps_its_full_speed),
        cmocka_unit_test(a_backstep_into_somebody_is_a_walk_at_that_speed),
        cmocka_unit_test(a_wind_up_counts_as_still_and_then_its_dash_holds),
        cmocka_unit_test(bodies_close_up_first_and_push_from_the_next_tick),
        cmocka_unit_test(a_held_walker_reaches_full_drive),
        cmocka_unit_test(head_on_bodies_share_the_gap_and_an_odd_rest_is_contact),
        cmocka_unit_test(the_fastest_head_on_dashes_neither_pass_nor_stick),
        cmocka_unit_test(nobody_stands_on_a_head),
        cmocka_unit_test(the_crowd_rule_for_two_is_the_table),
        cmocka_unit_test(crowds_add_up_their_drives),
        cmocka_unit_test(in_crowds_the_side_with_more_dashes_wins),
        cmocka_unit_test(nobody_is_pulled),
        cmocka_unit_test(moved_by_names_a_dasher_and_then_the_nearest_through_a_chain),
        cmocka_unit_test(S1_an_overlap_in_the_open_is_undone_and_stops_at_contact),
        cmocka_unit_test(S2_an_overlap_at_a_wall_moves_the_other_out),
        cmocka_unit_test(a_newcomer_takes_the_corner),
        cmocka_unit_test(only_a_newcomer_that_is_close_and_heads_for_the_wall_is_nudged),
        cmocka_unit_test(in_a_narrow_shaft_the_overlap_stays),
        cmocka_unit_test(twins_on_one_spot_come_apart_and_no_slot_is_favoured),
        cmocka_unit_test(a_body_that_a_dash_lets_go_staggers_and_longer_each_time),
        cmocka_unit_test(a_stagger_keeps_the_speed_of_a_resisted_dash),
        cmocka_unit_test(a_stagger_of_0_ticks_is_off),
        cmocka_unit_test(a_shielded_or_rung_out_body_is_passed_through),
        cmocka_unit_test(nobody_pushes_while_paused_held_or_out_of_time),
    };
    return cmocka_run_group_tests(rows, NULL, trial_end) +
           cmocka_run_group_tests(tests, NULL, trial_end);
}
