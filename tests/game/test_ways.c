/* Bots finding their way: a lone bot in a hill match makes for the hill. */
#include "game/bots/nav_links.h"
#include "game/bots/nav_route.h"
#include "game/contest.h"
#include "game/scene.h"
#include "game/terrain.h"
#include "game/terrains.h"

static bool reaches_hill(const TileMap *map, Tuning tuning, BotLevel level, int32_t seconds) {
    MatchRules rules = scene_rules(MODE_HILL, false);
    Rig *rig = rig_create(1, &rules, map, &tuning);
    rig_add_bots(rig, &level, 1);
    const Body *body = &rig->world->bodies[0];
    bool arrived = false;
    while (!arrived && rig->ring_outs == 0 && rig->ticks < seconds * tuning.tick_rate) {
        rig_step(rig);
        arrived = body->grounded && world_body_overlaps(rig->world, body, TILE_HILL);
    }
    if (!arrived)
        print_error("%d falls; it ended at column %d, row %d\n", rig->ring_outs,
                    body->x / tuning.tile_size, body->y / tuning.tile_size);
    rig_destroy(rig);
    return arrived;
}

static void assert_finds_way(const char *drawing) {
    TileMap map = scene_map(drawing);
    bool arrived = reaches_hill(&map, tuning_default(), BOT_EASY, 30) &&
                   reaches_hill(&map, tuning_default(), BOT_HARD, 30);
    free(map.cells);
    assert_true(arrived);
}

TEST(a_gap_that_takes_both_jumps) {
    assert_finds_way("....................\n"
                     ".S................H.\n"
                     "####............####\n");
}

TEST(a_maze_that_first_leads_away) {
    assert_finds_way("##############################\n"
                     "#............................#\n"
                     "#............................#\n"
                     "#............................#\n"
                     "#.H..........................#\n"
                     "########################.....#\n"
                     "#............................#\n"
                     "#............................#\n"
                     "#............................#\n"
                     "#.....########################\n"
                     "#............................#\n"
                     "#............................#\n"
                     "#............................#\n"
                     "########################.....#\n"
                     "#............................#\n"
                     "#.S..........................#\n"
                     "##############################\n");
}

TEST(down_through_one_way_floors) {
    assert_finds_way("#......#\n"
                     "#..S...#\n"
                     "#======#\n"
                     "#......#\n"
                     "#......#\n"
                     "#======#\n"
                     "#......#\n"
                     "#....H.#\n"
                     "########\n");
}

TEST(round_the_edge_to_a_floor_beneath) {
    assert_finds_way("..............\n"
                     "......S.......\n"
                     "...########...\n"
                     "..............\n"
                     "..............\n"
                     "..............\n"
                     "......H.......\n"
                     "....######....\n");
}

TEST(over_spikes_and_under_a_low_roof) {
    assert_finds_way("##########################\n"
                     "#.........######.........#\n"
                     "#.........######.........#\n"
                     "#.........######.........#\n"
                     "#........................#\n"
                     "#.S..^^^...........^^..H.#\n"
                     "##########################\n");
}

TEST(up_a_cliff_that_takes_a_spring) {
    assert_finds_way("................\n"
                     ".............H..\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "...........#####\n"
                     "..S........#####\n"
                     "#######**#######\n");
}

TEST(up_a_narrow_shaft) {
    assert_finds_way("............\n"
                     ".........H..\n"
                     "#####..#####\n"
                     "#####..#####\n"
                     "#####..#####\n"
                     "#..........#\n"
                     "#.S........#\n"
                     "############\n");
}

TEST(along_random_courses) {
    int32_t failures = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Stage stage = terrain_course(seed, 20);
        if (!reaches_hill(&stage.map, tuning_default(), BOT_NORMAL, 90)) {
            print_error("seed %d\n", (int)seed);
            failures++;
        }
        stage_free(&stage);
    }
    assert_int_equal(failures, 0);
}

TEST(across_the_largest_map) {
    Stage stage = terrain_lattice(TILEMAP_MAX_SIDE);
    bool arrived = reaches_hill(&stage.map, tuning_default(), BOT_HARD, 600);
    stage_free(&stage);
    assert_true(arrived);
}

static void visit_every_spawn(const char *id, Tuning tuning) {
    Stage stage = contest_stage(id, &tuning);
    uint8_t *cells = stage.map.cells;
    int32_t count = stage.map.width * stage.map.height, spawns = 0, failures = 0;
    for (int32_t i = 0; i < count; i++) {
        if (cells[i] == TILE_HILL) cells[i] = TILE_EMPTY;
        spawns += tile_is_spawn(cells[i]);
    }
    for (int32_t i = 0, seen = 0; i < count; i++) {
        if (!tile_is_spawn(cells[i]) || seen++ % (spawns / 20 + 1) != 0) continue;
        cells[i] = TILE_HILL;
        if (!reaches_hill(&stage.map, tuning, BOT_HARD, 90)) {
            print_error("%s: column %d, row %d\n", id, i % stage.map.width, i / stage.map.width);
            failures++;
        }
        cells[i] = TILE_SPAWN;
    }
    stage_free(&stage);
    assert_int_equal(failures, 0);
}

TEST(to_the_spawns_of_every_built_in_map) {
    for (size_t i = 0; i < builtin_map_count(); i++)
        visit_every_spawn(builtin_map_at(i)->id, tuning_default());
}

TEST(under_the_classic_tuning) {
    visit_every_spawn("ice", tuning_classic());
    visit_every_spawn("corners", tuning_classic());
}

TEST(a_hill_out_of_reach_tempts_no_bot_to_fall) {
    Rig *rig = scene_open("..................................................\n"
                          "..S............................................H..\n"
                          "######......................................######\n",
                          scene_rules(MODE_HILL, false), 0);
    rig_add_bots(rig, (BotLevel[]){BOT_HARD}, 1);
    scene_run_s(rig, 30);
    assert_int_equal(rig->ring_outs, 0);
}

TEST(routes_are_still_found_when_the_links_run_out) {
    static World world;
    static Nav nav;
    Stage stage = terrain_lattice(400);
    Tuning tuning = tuning_default();
    world_init(&world, &stage.map, &tuning);
    require(nav_build(&nav, &world));
    nav.steps_left = INT32_MAX;
    for (int32_t ledge = 0; ledge < nav.ledge_count; ledge++) nav_learn(&nav, ledge);
    int32_t last = nav.ledge_count - 1;
    assert_false(nav.ledges[last].learned);
    Extent everywhere = {0, 2 * middle_of_stage(&world)};
    assert_non_null(nav_route(&nav, last, nav.ledges[last].left, last - 3, everywhere));
    nav_free(&nav);
    stage_free(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_that_takes_both_jumps),
        cmocka_unit_test(a_maze_that_first_leads_away),
        cmocka_unit_test(down_through_one_way_floors),
        cmocka_unit_test(round_the_edge_to_a_floor_beneath),
        cmocka_unit_test(over_spikes_and_under_a_low_roof),
        cmocka_unit_test(up_a_cliff_that_takes_a_spring),
        cmocka_unit_test(up_a_narrow_shaft),
        cmocka_unit_test(along_random_courses),
        cmocka_unit_test(across_the_largest_map),
        cmocka_unit_test(to_the_spawns_of_every_built_in_map),
        cmocka_unit_test(under_the_classic_tuning),
        cmocka_unit_test(a_hill_out_of_reach_tempts_no_bot_to_fall),
        cmocka_unit_test(routes_are_still_found_when_the_links_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, scene_close);
}
