/* The rounds of a party, and their twists. */
#include "base/os/file.h"
#include "game/contest.h"
#include "game/scene.h"

#include <stdio.h>

static const char FLAT[] = "................................\n"
                           "................................\n"
                           "....S......S........S......S....\n"
                           "..############################..\n"
                           "................................\n";
enum { STAND = 2, ROUNDS = 8, LONGEST_PAGE = 1 << 20 };

TEST(eight_rounds_have_eight_twists_and_keep_the_scores) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_PARTY, false), 2);
    bool played[TWIST_COUNT] = {[TWIST_NONE] = true};
    for (int32_t round = 1; round <= ROUNDS; round++) {
        assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
        assert_int_equal(rig->stages_played, round);
        assert_false(played[rig->status->twist]);
        played[rig->status->twist] = true;
        assert_true(rig_run_to(rig, PHASE_PLAY));
        scene_drop(rig, 1);
        assert_int_equal(rig->board->players[0].score, 3 * round);
    }
    assert_int_equal(rig->status->phase, PHASE_RESULT);
    assert_int_equal(rig->status->winner.slot, 0);
}

TEST(a_tied_party_ends_in_sudden_death_without_a_twist) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_PARTY, false), 2);
    for (int32_t round = 0; round <= ROUNDS; round++) {
        assert_true(rig_run_to(rig, PHASE_PLAY));
        assert_int_equal(rig->status->sudden_death, round == ROUNDS);
        assert_int_equal(rig->status->twist == TWIST_NONE, round == ROUNDS);
        scene_drop(rig, round % 2);
    }
    assert_int_equal(rig->status->phase, PHASE_RESULT);
    assert_int_equal(rig->status->winner.slot, 1);
}

TEST(a_ring_out_scores_a_point) {
    Rig *rig = scene_play(FLAT, scene_rules(MODE_PARTY, false), 3);
    Tuning tuning = tuning_default();
    match_change_stage(rig->match, &rig->first_stage.map, &tuning, TWIST_NONE);
    scene_put(rig, 0, 27, STAND)->faces_left = false;
    scene_put(rig, 1, 28, STAND);
    scene_put(rig, 2, 10, STAND);
    rig->held[0].buttons = BUTTON_DASH;
    while (rig->ring_outs == 0) rig_step(rig);
    assert_int_equal(rig->board->players[0].score, 1);
}

TEST(a_twist_that_leaves_a_spawn_no_room_is_not_dealt) {
    TileMap map = scene_map("######\n"
                            "......\n"
                            ".S..S.\n"
                            "######\n");
    TwistDeck deck = {0};
    Rng rng = {1};
    for (int32_t deal = 0; deal < 3 * TWIST_COUNT; deal++) {
        Tuning tuning = tuning_default();
        assert_int_not_equal(twist_deal(&deck, &rng, &map, &tuning), TWIST_NONE);
        assert_between(tuning.body_height, 1, 2 * tuning.tile_size);
    }
    free(map.cells);
}

TEST(a_twist_of_the_floor_is_not_dealt_where_little_of_it_is_rock) {
    TileMap map = scene_map(".........\n"
                            ".S.....S.\n"
                            "===#.#===\n");
    for (Twist twist = TWIST_NONE + 1; twist < TWIST_COUNT; twist++) {
        Tuning tuning = tuning_default();
        assert_int_equal(twist_apply(twist, &map, &tuning), TWISTS[twist].floor == TILE_EMPTY);
    }
    free(map.cells);
}

/* The highest speeds across and up of a body that runs and then jumps under the twist. */
static Body fastest_under(const char *title, Tuning tuning) {
    TileMap map = scene_map(FLAT);
    for (Twist twist = 0; twist < TWIST_COUNT; twist++)
        if (strcmp(TWISTS[twist].title, title) == 0) assert_true(twist_apply(twist, &map, &tuning));
    World world;
    world_init(&world, &map, &tuning);
    Body body = world_body_at_tile(&world, 4, STAND), fastest = {0};
    for (int32_t tick = 0; tick < 100; tick++) {
        world_step_alone(&world, &body, (Input){MOVE_FULL, tick > 0 ? BUTTON_JUMP : 0},
                         &(BodyReport){0});
        fastest.vx = int_max(fastest.vx, body.vx);
        fastest.vy = int_max(fastest.vy, -body.vy);
    }
    free(map.cells);
    return fastest;
}

TEST(a_twist_of_speed_works_under_a_tuning_that_is_at_its_speed_limit) {
    const Tuning tunings[] = {tuning_default(), tuning_classic()};
    for (size_t i = 0; i < 2; i++) {
        Body usual = fastest_under("No twist", tunings[i]);
        assert_int_equal(fastest_under("Turbo", tunings[i]).vx, 2 * usual.vx);
        assert_between(fastest_under("Super jumps", tunings[i]).vy, 1.4 * usual.vy, 1.5 * usual.vy);
    }
}

TEST(each_twist_changes_something_keeps_the_map_fair_and_is_in_the_manual) {
    char *manual = file_read_text(TESTS_DIR "/../docs/modes.md", LONGEST_PAGE, &(Error){0});
    require(manual);
    const Tuning usual = tuning_default();
    for (Twist twist = TWIST_NONE + 1; twist < TWIST_COUNT; twist++) {
        TileMap map = scene_map(FLAT);
        Tuning tuning = usual;
        assert_true(twist_apply(twist, &map, &tuning));
        Tile floor = tilemap_at(&map, 2, STAND + 1);
        assert_true(floor != TILE_SOLID || memcmp(&tuning, &usual, sizeof usual) != 0);
        assert_int_equal(tilemap_at(&map, map.width - 3, STAND + 1), tile_mirrored(floor));
        char row[64];
        snprintf(row, sizeof row, "| %s |", TWISTS[twist].title);
        if (!strstr(manual, row)) fail_msg("docs/modes.md lacks the row %s", row);
        free(map.cells);
    }
    free(manual);
}

TEST(bots_fight_under_each_twist_and_few_fall_unaided) {
    for (Twist twist = TWIST_NONE + 1; twist < TWIST_COUNT; twist++) {
        int32_t ring_outs = 0, unaided_falls = 0;
        for (size_t i = 0; i < builtin_map_count(); i++) {
            if (!builtin_map_at(i)->in_default_rotation) continue;
            Tuning tuning = tuning_default();
            Stage stage = contest_stage(builtin_map_at(i)->id, &tuning);
            if (twist_apply(twist, &stage.map, &tuning)) {
                Rig *rig = rig_create(twist, &(MatchRules){0}, &stage.map, &tuning);
                bots_fill(rig->bots, rig->match, 4, BOT_NORMAL);
                rig_run(rig, 15 * tuning.tick_rate);
                ring_outs += rig->ring_outs;
                unaided_falls += rig->unaided_falls;
                rig_destroy(rig);
            }
            stage_free(&stage);
        }
        if (ring_outs < 10 || 4 * unaided_falls > ring_outs)
            fail_msg("%s: %d ring-outs, %d unaided", TWISTS[twist].title, ring_outs, unaided_falls);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_rounds_have_eight_twists_and_keep_the_scores),
        cmocka_unit_test(a_tied_party_ends_in_sudden_death_without_a_twist),
        cmocka_unit_test(a_ring_out_scores_a_point),
        cmocka_unit_test(a_twist_that_leaves_a_spawn_no_room_is_not_dealt),
        cmocka_unit_test(a_twist_of_the_floor_is_not_dealt_where_little_of_it_is_rock),
        cmocka_unit_test(a_twist_of_speed_works_under_a_tuning_that_is_at_its_speed_limit),
        cmocka_unit_test(each_twist_changes_something_keeps_the_map_fair_and_is_in_the_manual),
        cmocka_unit_test(bots_fight_under_each_twist_and_few_fall_unaided),
    };
    return cmocka_run_group_tests(tests, NULL, scene_close);
}
