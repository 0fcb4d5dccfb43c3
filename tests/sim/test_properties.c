/* What always holds, on random maps, tunings and crowds. TEST_SEEDS=N runs N worlds for each. */
#include "sim/chaos.h"
#include "sim/mirror.h"
#include "support/check.h"

enum { DEFAULT_SEEDS = 250, TICKS = 120, PILE_TICKS = 2000, REST_TICKS = 20 };

static Chaos chaos;
static World before;
static Twin twin;
static int32_t seed;
static int32_t restarts_after_a_tie;

#define expect(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) fail_msg("seed %d, tick %u: %s", seed, chaos.world.tick, #condition);    \
    } while (0)

static void with_seed(int32_t rules_version, int32_t chosen, void (*check)(void)) {
    seed = chosen;
    Rng rng = {(uint64_t)seed};
    Tuning tuning = chaos_playable_tuning(&rng, rules_version);
    chaos_start(&chaos, rng_next(&rng), &tuning);
    chaos.body_count = rng_between(&rng, 2, seed % 25 == 0 ? 200 : 20);
    if (rules_version >= 2 && seed % 2) chaos_add_later_tiles(&chaos);
    check();
}

static void for_each_seed(void (*check)(void)) {
    const char *wanted = getenv("TEST_SEEDS");
    long count = wanted ? strtol(wanted, NULL, 10) : DEFAULT_SEEDS;
    for (int32_t next = 1; next <= count; next++) with_seed(RULES_VERSION, next, check);
}

static void step(void) {
    before = chaos.world;
    world_step(&chaos.world, chaos.inputs, &chaos.report);
}

static int32_t floor_divide(Fixed value, Fixed size) {
    return value / size - (value % size < 0);
}

/* Shares no code with the simulation's own look at the tiles. */
static bool box_has(Fixed x, Fixed y, Fixed width, Fixed height, bool or_one_way) {
    const TileMap *map = &chaos.world.map;
    Fixed size = chaos.world.tuning.tile_size;
    if (map->walls && (x < 0 || x + width > map->width * size)) return true;
    for (int32_t row = floor_divide(y, size); row * size < y + height; row++) {
        for (int32_t column = floor_divide(x, size); column * size < x + width; column++) {
            const TileRule *rule = &TILE_RULES[tilemap_at(map, column, row)];
            if (rule->solid || (or_one_way && rule->has_top)) return true;
        }
    }
    return false;
}

static void check_against_tiles(const Body *body) {
    const Tuning *tuning = &chaos.world.tuning;
    Fixed width = tuning->body_width;
    Fixed height = tuning->body_height;
    expect(!box_has(body->x, body->y, width, height, false));
    if (body->rung_out) return;
    expect(!box_has(body->x + int_sign(body->vx), body->y, width, height, false));
    expect(!box_has(body->x, body->y + int_sign(body->vy), width, height, false));
    Fixed feet = body->y + height;
    bool on_top = feet % tuning->tile_size == 0 && box_has(body->x, feet, width, 1, true);
    expect(body->grounded == (on_top && body->vy == 0));
    expect(!world_body_is_on_hazard(&chaos.world, body));
}

static void check_tiles(void) {
    for (int tick = 0; tick < TICKS; tick++) {
        chaos_stir(&chaos);
        step();
        for (int32_t slot = 0; slot < chaos.body_count; slot++)
            if (chaos.world.bodies[slot].present) check_against_tiles(&chaos.world.bodies[slot]);
    }
}

TEST(no_body_is_inside_a_solid_or_keeps_speed_against_a_face) {
    for_each_seed(check_tiles);
}

static bool collides(int32_t slot) {
    const Body *body = &chaos.world.bodies[slot];
    return body->present && !body->rung_out && before.bodies[slot].shield_ticks == 0;
}

static bool at_one_height(const World *world, int32_t a, int32_t b) {
    return int_abs(world->bodies[a].y - world->bodies[b].y) < world->tuning.body_height;
}

static void check_pair(int32_t a, int32_t b) {
    if (!at_one_height(&before, a, b) || !at_one_height(&chaos.world, a, b)) return;
    Fixed was = before.bodies[b].x - before.bodies[a].x;
    Fixed is = chaos.world.bodies[b].x - chaos.world.bodies[a].x;
    expect(int_sign(was) * is >= int_min(int_abs(was), before.tuning.body_width));
}

static void check_pairs(void) {
    chaos.world.tuning.head_nudge = 0;
    if (seed % 10 == 1) chaos.world.flow = FLOW_TIME_UP;
    for (int tick = 0; tick < TICKS; tick++) {
        chaos_stir(&chaos);
        step();
        for (int32_t a = 0; a < chaos.body_count; a++)
            for (int32_t b = 0; b < a; b++)
                if (collides(a) && collides(b)) check_pair(a, b);
    }
}

TEST(bodies_never_pass_through_each_other_or_deepen_an_overlap) {
    for_each_seed(check_pairs);
}

TEST(a_ledge_lifts_no_body_into_one_that_a_third_hides) {
    with_seed(1, 7875, check_pairs);
}

static void check_twin(bool mirrored, int32_t stride) {
    for (int tick = 0; tick < TICKS; tick++) {
        chaos_stir(&chaos);
        twin_copy(&twin, &chaos.world, mirrored, stride);
        step();
        twin_step(&twin, chaos.inputs);
        expect(twin_find_difference(&twin, &chaos.world, &chaos.report) == NO_BODY);
    }
}

static void check_mirrored(void) {
    check_twin(true, 1);
}

static void check_shuffled(void) {
    check_twin(false, seed % 2 ? WORLD_MAX_BODIES - 1 : 123);
}

TEST(a_mirrored_world_gives_the_mirrored_result) {
    for_each_seed(check_mirrored);
}

TEST(slot_order_changes_nothing) {
    for_each_seed(check_shuffled);
}

static void check_alone(void) {
    chaos.body_count = 1;
    for (int tick = 0; tick < TICKS; tick++) {
        chaos_stir(&chaos);
        Body body = chaos.world.bodies[0];
        BodyReport report;
        world_step_alone(&chaos.world, &body, chaos.inputs[0], &report);
        step();
        expect(body_hash(&body) == body_hash(&chaos.world.bodies[0]));
    }
}

TEST(looking_ahead_agrees_with_the_step) {
    for_each_seed(check_alone);
}

static bool anyone_moved(void) {
    for (int32_t slot = 0; slot < chaos.body_count; slot++)
        if (chaos.world.bodies[slot].x != before.bodies[slot].x) return true;
    return false;
}

static bool anyone_left(void) {
    for (int32_t slot = 0; slot < chaos.body_count; slot++)
        if (chaos.world.bodies[slot].rung_out != before.bodies[slot].rung_out) return true;
    return false;
}

static bool had_a_tie(void) {
    for (int32_t a = 0; a < chaos.body_count; a++)
        for (int32_t b = 0; b < a; b++)
            if (before.bodies[a].x == before.bodies[b].x && at_one_height(&before, a, b) &&
                collides(a) && collides(b))
                return true;
    return false;
}

/* Without gravity a pile stays at its many heights, which is the harder case. */
static void make_pile(void) {
    Tuning *tuning = &chaos.world.tuning;
    tuning->gravity = tuning->slime_speed = tuning->spring_speed = 0;
    tuning->conveyor_speed = tuning->updraft_speed = 0;
    tuning->separate_speed = int_max(tuning->separate_speed, tuning->body_width / 16);
    chaos.body_count = int_min(chaos.body_count, 40);
    chaos_stir(&chaos);
    memset(chaos.inputs, 0, sizeof chaos.inputs);
    for (int32_t slot = 0; slot < chaos.body_count; slot++)
        chaos.world.bodies[slot].shield_ticks = 0;
}

/* Such a pile may have no room. It stops for good, unless spikes take a body out of it, or bodies
 * with the same x swap sides and so find a way that was blocked. */
static void check_pile_among_blocks(void) {
    make_pile();
    for (int resting = 0; resting < REST_TICKS; resting++) {
        step();
        expect(chaos.world.tick < PILE_TICKS);
        if (!anyone_moved() && !anyone_left()) continue;
        expect(resting <= 1 || had_a_tie());
        restarts_after_a_tie += resting > 1;
        resting = 0;
    }
}

TEST(a_pile_among_blocks_comes_to_rest) {
    for_each_seed(check_pile_among_blocks);
}

TEST(a_pile_among_blocks_may_start_again_after_a_tie) {
    restarts_after_a_tie = 0;
    with_seed(1, 469, check_pile_among_blocks);
    assert_between(restarts_after_a_tie, 1, PILE_TICKS);
}

/* With room, the first tick without a move finds all apart, and nobody moves after it. */
static void expect_pile_to_come_apart(void) {
    do {
        step();
        expect(chaos.world.tick < PILE_TICKS);
    } while (anyone_moved());
    const Body *bodies = chaos.world.bodies;
    for (int32_t a = 0; a < chaos.body_count; a++)
        for (int32_t b = 0; b < a; b++)
            expect(!at_one_height(&chaos.world, a, b) ||
                   int_abs(bodies[a].x - bodies[b].x) >= chaos.world.tuning.body_width);
    for (int tick = 0; tick < REST_TICKS; tick++) {
        step();
        expect(!anyone_moved());
    }
}

static void make_pile_in_the_open(void) {
    memset(chaos.cells, TILE_EMPTY, sizeof chaos.cells);
    chaos.world.map.walls = false;
    make_pile();
}

static void check_pile_in_the_open(void) {
    make_pile_in_the_open();
    expect_pile_to_come_apart();
}

TEST(a_pile_with_room_comes_apart_and_rests) {
    for_each_seed(check_pile_in_the_open);
}

/* Every other body is flush with the wall, and those at one height there are twins. */
static void check_pile_at_a_wall(void) {
    static uint8_t empty_row[TILEMAP_MAX_SIDE];
    make_pile_in_the_open();
    chaos.world.map = (TileMap){TILEMAP_MAX_SIDE, 1, .walls = true, .cells = empty_row};
    for (int32_t slot = 0; slot < chaos.body_count; slot++) {
        Body *body = &chaos.world.bodies[slot];
        *body = world_body_at(&chaos.world, slot % 2 ? 0 : int_max(body->x, 0), body->y);
    }
    expect_pile_to_come_apart();
}

TEST(a_pile_with_room_on_one_side_comes_apart_and_rests) {
    for_each_seed(check_pile_at_a_wall);
}

static int32_t often_extreme(Rng *rng, int32_t most) {
    int32_t value = rng_between(rng, -most, most);
    return rng_one_in(rng, 3) ? int_sign(value) * most : value;
}

static Body hostile_body(Rng *rng, Fixed spread) {
    Body body;
    for (size_t i = 0; i < sizeof body; i++)
        ((uint8_t *)&body)[i] = rng_one_in(rng, 3) ? (uint8_t)rng_next(rng) : 0;
    body.present = true;
    body.rung_out = rng_one_in(rng, 10);
    body.is_slime = rng_one_in(rng, 5);
    body.faces_left = rng_one_in(rng, 2);
    body.grounded = rng_one_in(rng, 2);
    body.x = often_extreme(rng, spread);
    body.y = often_extreme(rng, spread);
    body.vx = often_extreme(rng, PX(TUNING_MAX_PX));
    body.vy = often_extreme(rng, PX(TUNING_MAX_PX));
    return body;
}

static void check_hostile_state(void) {
    Rng *rng = &chaos.rng;
    World *world = &chaos.world;
    world->tuning = chaos_extreme_tuning(rng, RULES_VERSION);
    world->flow = (Flow)rng_between(rng, 0, FLOW_COUNT - 1);
    world->tick = UINT32_MAX - 3;
    world->map.crumbled_columns = rng_one_in(rng, 5) ? often_extreme(rng, INT32_MAX) : 0;
    Fixed spread = seed % 3 ? world->map.width * world->tuning.tile_size : BODY_MAX_COORDINATE;
    int32_t count = seed % 5 ? chaos.body_count : WORLD_MAX_BODIES;
    for (int32_t slot = 0; slot < count; slot++) world->bodies[slot] = hostile_body(rng, spread);
    for (int tick = 0; tick < 12; tick++) {
        for (int32_t slot = 0; slot < count; slot++) {
            uint64_t bits = rng_next(rng);
            chaos.inputs[slot] = (Input){(int8_t)bits, (uint8_t)(bits >> 8)};
        }
        step();
        for (const Body *body = world->bodies; body < world->bodies + count; body++) {
            expect(int_max(int_abs(body->x), int_abs(body->y)) <= BODY_MAX_COORDINATE);
            expect(int_max(int_abs(body->vx), int_abs(body->vy)) <= PX(TUNING_MAX_PX));
        }
    }
}

/* The sanitizers are the main judge of this one. */
TEST(any_state_and_tuning_from_a_server_is_safe_to_step) {
    for_each_seed(check_hostile_state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_body_is_inside_a_solid_or_keeps_speed_against_a_face),
        cmocka_unit_test(bodies_never_pass_through_each_other_or_deepen_an_overlap),
        cmocka_unit_test(a_ledge_lifts_no_body_into_one_that_a_third_hides),
        cmocka_unit_test(a_mirrored_world_gives_the_mirrored_result),
        cmocka_unit_test(slot_order_changes_nothing),
        cmocka_unit_test(looking_ahead_agrees_with_the_step),
        cmocka_unit_test(a_pile_among_blocks_comes_to_rest),
        cmocka_unit_test(a_pile_among_blocks_may_start_again_after_a_tie),
        cmocka_unit_test(a_pile_with_room_comes_apart_and_rests),
        cmocka_unit_test(a_pile_with_room_on_one_side_comes_apart_and_rests),
        cmocka_unit_test(any_state_and_tuning_from_a_server_is_safe_to_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
