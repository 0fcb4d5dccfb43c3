/* One body: drive and tiles. A trial also runs mirrored, so each case covers both sides. */
#include "maps/decimal.h"
#include "sim/trial.h"

#define STANDS TRIAL_HALL "body A 400 70\n"

static const Body *at(int32_t tick) {
    trial_run_to(tick);
    return trial_body(A);
}

TEST(a_classic_jump_rises_90_px_in_9_ticks) {
    trial_start_classic(TRIAL_HALL "body A 400 60\ninput A 1 jump\n");
    assert_int_equal(at(8)->y, PX(60 - 88));
    assert_int_equal(at(9)->y, PX(60 - 90));
    assert_int_equal(at(10)->y, PX(60 - 90));
    assert_true(at(19)->grounded);
}

TEST(a_classic_run_at_19_px_stops_on_the_9th_tick) {
    trial_start_classic(TRIAL_HALL "body A 0 60\ninput A 1-40 right\n");
    assert_int_equal(at(40)->vx, PX(19));
    assert_true(at(48)->vx > 0);
    assert_int_equal(at(49)->vx, 0);
}

TEST(a_walk_gains_speed_up_to_the_share_of_the_stick) {
    trial_start(STANDS "input A 1-20 right:2\ninput A 11-20 right\ninput A 21 left\n");
    assert_int_equal(at(1)->vx, PX(0.375));
    assert_int_equal(at(10)->vx, PX(1.75));
    assert_int_equal(at(20)->vx, PX(3.5));
    assert_true(at(21)->faces_left);
}

TEST(a_new_side_caps_or_snaps_opposite_speed_once) {
    trial_start(TRIAL_HALL "body A 400 70 vx=3.5\nbody B 100 70 vx=0.49\nbody C 200 70 vx=0.5\n"
                           "input A 1-9 left\ninput B 1 left\ninput C 1 left\n");
    assert_int_equal(at(1)->vx, PX(2 - 0.375));
    assert_int_equal(trial_body(B)->vx, PX(-0.375));
    assert_int_equal(trial_body(C)->vx, PX(0.125));
    assert_int_equal(at(6)->vx, PX(2 - 6 * 0.375));
}

TEST(friction_takes_its_share_and_always_ends) {
    trial_start(TRIAL_HALL "set stop_below 0\nbody A 400 70 vx=4\n");
    assert_int_equal(at(1)->vx, PX(3.25));
    assert_int_equal(at(50)->vx, 0);
}

TEST(a_held_button_acts_once_and_its_release_cuts_the_jump) {
    trial_start(STANDS "input A 1-60 jump\ninput A 62-63 jump\n");
    assert_int_equal(at(1)->vy, PX(-9.5));
    assert_true(at(60)->grounded);
    assert_int_equal(at(64)->vy, PX(-9 * 0.5 + 0.5));
}

TEST(air_jumps_run_out_and_come_back_on_landing) {
    trial_start(STANDS "set jump_cut 1\ninput A 1 jump\ninput A 3 jump\ninput A 5 jump\n"
                       "input A 80 jump\ninput A 82 jump\n");
    assert_int_equal(at(3)->vy, PX(-9.5));
    assert_int_equal(at(5)->vy, PX(-8.5));
    assert_int_equal(at(82)->vy, PX(-9.5));
}

TEST(a_jump_works_for_coyote_ticks_after_the_ledge) {
    for (int late = 1; late <= 7; late++) {
        trial_start("set air_jumps 0\nmap\n..\n..\n#.\nend\nbody A 19 10 vx=3\ninput A %d jump\n",
                    1 + late);
        assert_false(at(1)->grounded);
        assert_int_equal(at(1 + late)->vy < 0, late <= 6);
    }
}

TEST(a_press_shortly_before_landing_counts) {
    for (int early = 0; early <= 6; early++) {
        trial_start(TRIAL_HALL "set air_jumps 0\nbody A 400 42.5\ninput A %d-20 jump\n",
                    10 - early);
        assert_false(at(9)->grounded);
        assert_true(at(10)->grounded);
        assert_int_equal(at(11)->vy < 0, early <= 5);
    }
}

TEST(a_dash_winds_up_runs_unsteered_and_ends_at_a_walk) {
    trial_start(STANDS "input A 1 dash\ninput A 2-19 left\ninput A 20 right\n");
    assert_int_equal(at(9)->x, PX(400));
    assert_int_equal(at(10)->vx, PX(8));
    assert_int_equal(at(19)->x, PX(480));
    assert_false(trial_body(A)->faces_left);
    assert_int_equal(at(20)->vx, PX(3.5));
}

TEST(a_backstep_starts_at_once_and_keeps_the_facing) {
    trial_start(STANDS "input A 1 backstep\n");
    assert_int_equal(at(8)->x, PX(400 - 48));
    assert_between(at(9)->vx, PX(-3.5), -1);
    assert_false(trial_body(A)->faces_left);
}

TEST(a_step_needs_the_ground_and_its_cooldown) {
    for (int tick = 48; tick <= 49; tick++) {
        trial_start(STANDS "input A 1 backstep\ninput A %d dash\n", tick);
        assert_int_equal(at(tick)->action, tick == 49 ? ACTION_WINDUP : ACTION_NONE);
    }
    trial_start(TRIAL_HALL "body A 400 0\ninput A 1 dash\ninput A 2 backstep\n");
    assert_int_equal(at(2)->action, ACTION_NONE);
}

TEST(both_speeds_are_clamped) {
    trial_start(TRIAL_HALL "set friction 0\nbody A 100 -900 vx=100 vy=100\n");
    assert_int_equal(at(1)->vx, PX(19));
    assert_int_equal(trial_body(A)->vy, PX(19));
}

#define FLIES "set max_speed 128\nset gravity 0\nset friction 0\n"
#define ROOM "map\n#######\n#.....#\n#.....#\n#.....#\n#.....#\n#######\nend\n"

TEST(all_four_faces_stop_a_body_flush_at_any_speed_and_size) {
    static const char *const SIZES[] = {"1", "17.004", "60"};
    for (int i = 0; i < 3 * 4; i++) {
        int dx = i % 2 ? 128 : -128;
        int dy = i / 2 % 2 ? 128 : -128;
        trial_start(FLIES ROOM "set body_width %s\nset body_height %s\nbody A 30 30 vx=%d vy=%d\n",
                    SIZES[i / 4], SIZES[i / 4], dx, dy);
        const Body *body = at(1);
        Fixed size = trial_world()->tuning.body_width;
        assert_int_equal(body->x, dx > 0 ? PX(120) - size : PX(20));
        assert_int_equal(body->y, dy > 0 ? PX(100) - size : PX(20));
        assert_int_equal(body->vx | body->vy, 0);
        assert_int_equal(body->grounded, dy > 0);
    }
}

TEST(a_body_covers_only_the_cells_of_its_box) {
    trial_start("set tile_size 50\nset body_width 50\nset body_height 50\n"
                "map\n####\n#..#\n#.H#\n####\nend\nbody A 68 73\nbody B 50 50\n");
    assert_true(world_body_overlaps(trial_world(), trial_body(A), TILE_HILL));
    assert_false(world_body_overlaps(trial_world(), trial_body(B), TILE_HILL));
    assert_true(world_has_room(trial_world(), PX(100), PX(100)));
    assert_false(world_has_room(trial_world(), PX(100) + 1, PX(100)));
}

TEST(a_jump_against_stacked_blocks_reaches_full_height_on_both_sides) {
    trial_start_classic("map\n..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n#####\nend\n"
                        "body A 20 120\nbody B 60 120\n"
                        "input A 1-30 right jump\ninput B 1-30 left jump\n");
    for (int tick = 1; tick <= 18; tick++) {
        assert_false(at(tick)->grounded || trial_body(B)->grounded);
        assert_int_equal(trial_body(A)->y, trial_body(B)->y);
        if (tick == 9) assert_int_equal(trial_body(A)->y, PX(30));
    }
}

TEST(floors_walls_and_ceilings_have_no_seams_at_any_offset) {
    for (Fixed offset = 0; offset < FIXED_ONE; offset++) {
        Decimal start = decimal_of(PX(21) + offset);
        trial_start(ROOM "body A %s 70 vx=3.5\ninput A 1-20 right\n", start.text);
        assert_int_equal(at(20)->x, PX(91) + offset);
        trial_start(FLIES ROOM "body A %s 20 vx=7 vy=-1\n", start.text);
        assert_int_equal(at(10)->x, PX(91) + offset);
        trial_start(FLIES ROOM "body A 20 %s vy=4\ninput A 1-12 left\n", start.text);
        assert_int_equal(at(12)->y, PX(69) + offset);
    }
}

#define LEDGE "map\n....\n....\n....\n..##\n..##\n..##\nend\n"

TEST(a_diagonal_entry_lands) {
    trial_start(FLIES LEDGE "body A 20 30 vx=10 vy=45\n");
    assert_int_equal(at(1)->y, PX(30));
    assert_int_equal(trial_body(A)->x, PX(30));
    assert_true(trial_body(A)->grounded);
}

TEST(feet_within_the_ledge_step_are_lifted_if_the_body_fits) {
    trial_start(FLIES LEDGE "body A 20 38 vx=10\n");
    assert_true(at(1)->grounded);
    trial_start(FLIES LEDGE "body A 20 38.004 vx=10\n");
    assert_int_equal(at(1)->x, PX(22));
    trial_start(FLIES "map\n....\n..#.\n....\n..##\nend\nbody A 20 35 vx=10\n");
    assert_int_equal(at(1)->y, PX(35));
}

TEST(a_lift_keeps_a_jump_going) {
    trial_start(FLIES LEDGE "body A 22 38 vx=2 vy=-3\n");
    assert_int_equal(at(1)->y, PX(30));
    assert_int_equal(trial_body(A)->vy, PX(-3));
    assert_false(trial_body(A)->grounded);
}

TEST(a_body_that_another_keeps_off_a_ledge_does_not_hover) {
    trial_start(LEDGE "body A 22 31\nbody B 40 30\ninput A 1-30 right\ninput B 1-30 left\n");
    assert_true(at(30)->y > PX(100));
}

TEST(a_dash_carries_a_body_over_a_one_tile_gap) {
    trial_start("set dash_windup_ticks 0\nmap\n.........\n.........\n###.#####\nend\n"
                "body A 3 10\nbody B 21 10\ninput A 1 dash\n");
    assert_int_equal(at(10)->x, PX(83));
    assert_int_equal(trial_gap(A, B), 0);
    assert_int_equal(trial_body(B)->y, PX(10));
}

TEST(a_head_that_clips_a_corner_slides_round_it) {
    const char *map = "map\n#...\n....\n....\n....\n####\nend\ninput A 1-9 jump\n";
    trial_start("body A 16 50\n%s", map);
    assert_int_equal(at(5)->x, PX(20));
    assert_int_equal(trial_body(A)->y, PX(50 - 42.5));
    trial_start("body A 15.996 50\n%s", map);
    assert_int_equal(at(4)->y, PX(20));
    assert_int_equal(trial_body(A)->vy, 0);
}

TEST(side_walls_are_endless_and_open_sides_lead_off_the_stage) {
    trial_start(FLIES TRIAL_HALL "body A 10 -9000 vx=-20\nbody B 775 9000 vx=20\n");
    assert_int_equal(at(1)->x, 0);
    assert_int_equal(trial_body(B)->x, PX(782));
    assert_false(trial_report(A)->off_stage);
    assert_true(trial_report(B)->off_stage);
    trial_start(FLIES LEDGE "body A 0 0 vx=-9\n");
    assert_int_equal(at(1)->x, PX(-9));
    assert_false(trial_report(A)->off_stage);
    trial_run_to(2);
    assert_true(trial_report(A)->off_stage);
}

#define PLATFORMS "map\n......\n......\n..==..\n......\n..==..\n######\nend\n"

TEST(a_one_way_tile_is_solid_only_from_above) {
    trial_start(PLATFORMS "body A 45 50\ninput A 1-60 jump\n");
    assert_int_equal(at(60)->y, PX(10));
    assert_true(trial_body(A)->grounded);
    trial_start(PLATFORMS "body A 0 70\nbody B 18 70\ninput A 1-90 right\n");
    assert_true(at(90)->x > PX(70));
    assert_int_equal(trial_body(B)->y, PX(70));
}

TEST(a_press_of_down_drops_through_one_platform) {
    trial_start(PLATFORMS "body A 45 10\ninput A 1-30 down\ninput A 32 down\ninput A 60 down\n");
    assert_int_equal(at(30)->y, PX(50));
    assert_int_equal(at(61)->y, PX(70));
}

TEST(spikes_are_swept_from_every_side_at_top_speed) {
    static const char *const FLIGHTS[] = {"0 55 vx=128", "60 0 vy=128", "60 110 vy=-128"};
    for (int i = 0; i < 3; i++) {
        trial_start(FLIES "map\n.......\n.......\n.......\n...^...\nend\nbody A %s\n", FLIGHTS[i]);
        Body hit = *at(1);
        assert_true(hit.rung_out);
        assert_int_equal(hit.x, i == 0 ? PX(42) : PX(60));
        assert_int_equal(at(5)->y, hit.y);
    }
}

TEST(a_body_can_be_pushed_into_spikes_but_is_safe_behind_a_wall) {
    trial_start("map\n.....\n...^.\n#####\nend\nbody A 10 10\nbody B 28 10\ninput A 1-25 right\n");
    assert_false(at(25)->rung_out);
    assert_true(trial_body(B)->rung_out);
    trial_start(FLIES "map\n..#^\nend\nbody A 0 0 vx=128\n");
    assert_false(at(1)->rung_out);
}

TEST(ice_weakens_acceleration_and_friction) {
    trial_start("map\n......\n......\n~~~~~#\nend\nbody A 0 10\nbody B 40 10 vx=4\nbody C 90 10\n"
                "input A 1 right\ninput C 1 right\n");
    assert_int_equal(at(1)->vx, PX(0.375 / 4));
    assert_int_equal(trial_body(B)->vx, PX(4 - 0.1875));
    assert_int_equal(trial_body(C)->vx, PX(0.375));
}

TEST(a_spring_launches_a_body_that_lands_or_walks_on_it) {
    trial_start("map\n....\n....\n#*#*\nend\nbody A 61 9.5\nbody B 1 10 vx=3\n");
    assert_int_equal(at(1)->vy, PX(-15));
    assert_int_equal(trial_body(B)->vy, PX(-15));
    assert_false(trial_body(A)->grounded);
    assert_int_equal(at(2)->y, PX(10 - 14.5));
}

TEST(crumbled_columns_hold_nobody) {
    trial_start(TRIAL_HALL "body A 2 70\nbody B 3 70\n");
    trial_body(B)->x = PX(779);
    trial_world()->map.crumbled_columns = 1;
    assert_false(at(1)->grounded);
    assert_true(trial_body(B)->grounded);
}

TEST(a_slime_turns_at_walls_spikes_and_ledges) {
    static const char *const MAPS[] = {"......\n#.m..#\n######", "......\n^.m..^\n######",
                                       "......\n..m...\n.####.", "......\n..m...\n^=~##^"};
    for (int i = 0; i < 4; i++) {
        trial_start("map\n%s\nend\n", MAPS[i]);
        assert_int_equal(at(1)->vx, PX(1));
        assert_int_equal(at(41)->x, PX(82));
        assert_int_equal(at(103)->x, PX(20));
        assert_int_equal(at(113)->x, PX(30));
        assert_true(trial_body(A)->grounded);
    }
}

TEST(slimes_push_are_pushed_and_turn_at_each_other) {
    trial_start("map\n........\n.m......\n########\nend\nbody A 39 10\ninput A 2-30 left\n");
    assert_int_equal(at(1)->x, PX(39.25));
    trial_run_to(10);
    assert_int_equal(trial_moved(B), PX(-2.375));
    trial_start("map\n......\n.m..m.\n######\nend\n");
    trial_run_to(31);
    assert_int_equal(trial_gap(A, B), PX(20));
}

TEST(a_mark_puts_mirrored_bodies_on_mirrored_tiles_at_odd_sizes) {
    trial_start(TRIAL_HALL "set body_width 17.004\n");
    Body left = world_body_at_tile(trial_world(), 3, 4);
    Body right = world_body_at_tile(trial_world(), 36, 4);
    assert_int_equal(left.x + right.x + PX(17) + 1, PX(800));
    assert_between(left.x, PX(61.5) - 1, PX(61.5));
    assert_int_equal(left.y, PX(70));
    assert_true(left.grounded && !left.faces_left && right.faces_left);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_classic_jump_rises_90_px_in_9_ticks),
        cmocka_unit_test(a_classic_run_at_19_px_stops_on_the_9th_tick),
        cmocka_unit_test(a_walk_gains_speed_up_to_the_share_of_the_stick),
        cmocka_unit_test(a_new_side_caps_or_snaps_opposite_speed_once),
        cmocka_unit_test(friction_takes_its_share_and_always_ends),
        cmocka_unit_test(a_held_button_acts_once_and_its_release_cuts_the_jump),
        cmocka_unit_test(air_jumps_run_out_and_come_back_on_landing),
        cmocka_unit_test(a_jump_works_for_coyote_ticks_after_the_ledge),
        cmocka_unit_test(a_press_shortly_before_landing_counts),
        cmocka_unit_test(a_dash_winds_up_runs_unsteered_and_ends_at_a_walk),
        cmocka_unit_test(a_backstep_starts_at_once_and_keeps_the_facing),
        cmocka_unit_test(a_step_needs_the_ground_and_its_cooldown),
        cmocka_unit_test(both_speeds_are_clamped),
        cmocka_unit_test(all_four_faces_stop_a_body_flush_at_any_speed_and_size),
        cmocka_unit_test(a_body_covers_only_the_cells_of_its_box),
        cmocka_unit_test(a_jump_against_stacked_blocks_reaches_full_height_on_both_sides),
        cmocka_unit_test(floors_walls_and_ceilings_have_no_seams_at_any_offset),
        cmocka_unit_test(a_diagonal_entry_lands),
        cmocka_unit_test(feet_within_the_ledge_step_are_lifted_if_the_body_fits),
        cmocka_unit_test(a_lift_keeps_a_jump_going),
        cmocka_unit_test(a_body_that_another_keeps_off_a_ledge_does_not_hover),
        cmocka_unit_test(a_dash_carries_a_body_over_a_one_tile_gap),
        cmocka_unit_test(a_head_that_clips_a_corner_slides_round_it),
        cmocka_unit_test(side_walls_are_endless_and_open_sides_lead_off_the_stage),
        cmocka_unit_test(a_one_way_tile_is_solid_only_from_above),
        cmocka_unit_test(a_press_of_down_drops_through_one_platform),
        cmocka_unit_test(spikes_are_swept_from_every_side_at_top_speed),
        cmocka_unit_test(a_body_can_be_pushed_into_spikes_but_is_safe_behind_a_wall),
        cmocka_unit_test(ice_weakens_acceleration_and_friction),
        cmocka_unit_test(a_spring_launches_a_body_that_lands_or_walks_on_it),
        cmocka_unit_test(crumbled_columns_hold_nobody),
        cmocka_unit_test(a_slime_turns_at_walls_spikes_and_ledges),
        cmocka_unit_test(slimes_push_are_pushed_and_turn_at_each_other),
        cmocka_unit_test(a_mark_puts_mirrored_bodies_on_mirrored_tiles_at_odd_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, trial_end);
}
