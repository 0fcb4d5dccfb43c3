#include "sim/chaos.h"

#include <string.h>

Tuning chaos_steady_tuning(void) {
    Tuning tuning = tuning_classic();
    tuning.body_width = PX(18);
    tuning.body_height = PX(30);
    tuning.walk_accel = PX(0.375);
    tuning.walk_speed = PX(3.5);
    tuning.friction = PX(0.1875);
    tuning.stop_below = tuning.turn_snap = tuning.gravity = tuning.jump_cut = PX(0.5);
    tuning.turn_cap = PX(2);
    tuning.jump_speed = PX(10);
    tuning.coyote_ticks = 6;
    tuning.jump_buffer_ticks = 5;
    tuning.air_jumps = 1;
    tuning.dash_windup_ticks = 9;
    tuning.stagger_ticks = 12;
    tuning.stagger_growth_ticks = 3;
    tuning.spring_speed = PX(15);
    tuning.slime_speed = PX(1);
    return tuning;
}

Tuning chaos_extreme_tuning(Rng *rng, int32_t rules_version) {
    Tuning tuning = tuning_classic();
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) {
        const TuningField *field = &TUNING_FIELDS[i];
        if (field->rules_version > rules_version) continue;
        int32_t value = rng_between(rng, field->min, field->max);
        if (rng_one_in(rng, 2)) value = rng_one_in(rng, 2) ? field->min : field->max;
        tuning_set(&tuning, field, value);
    }
    return tuning;
}

Tuning chaos_playable_tuning(Rng *rng, int32_t rules_version) {
    Tuning tuning = rng_one_in(rng, 2) ? chaos_steady_tuning() : tuning_classic();
    if (rng_one_in(rng, 3)) return tuning;
    int32_t most_eighths = rng_one_in(rng, 3) ? 50 : 16;
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) {
        const TuningField *field = &TUNING_FIELDS[i];
        if (field->rules_version > rules_version) continue;
        /* A later key's classic value turns its rule off, so it starts from its default. */
        int32_t usual =
            field->rules_version > 1 ? field->default_value : tuning_get(&tuning, field);
        int32_t value = usual * rng_between(rng, 2, most_eighths) / 8;
        value += rng_between(rng, 0, 1);
        if (rng_one_in(rng, 2)) tuning_set(&tuning, field, value);
    }
    return tuning;
}

static Tile random_tile(Rng *rng, bool in_floor, int32_t sparseness) {
    static const Tile KINDS[] = {TILE_SOLID,   TILE_SOLID, TILE_SOLID,  TILE_SOLID, TILE_ONE_WAY,
                                 TILE_ONE_WAY, TILE_ICE,   TILE_SPRING, TILE_HILL};
    if (rng_one_in(rng, 150)) return TILE_SPIKES;
    if (rng_one_in(rng, in_floor ? 8 : sparseness) == in_floor) return TILE_EMPTY;
    return KINDS[rng_between(rng, 0, sizeof KINDS / sizeof *KINDS - 1)];
}

void chaos_start(Chaos *chaos, uint64_t seed, const Tuning *tuning) {
    memset(chaos, 0, sizeof *chaos);
    Rng *rng = &chaos->rng;
    rng->state = seed;
    TileMap map = {.cells = chaos->cells};
    map.width = rng_between(rng, 4, CHAOS_MAX_SIDE);
    map.height = rng_between(rng, 4, CHAOS_MAX_SIDE / 2);
    map.walls = rng_one_in(rng, 2);
    map.crumbled_columns = rng_one_in(rng, 8);
    int32_t sparseness = rng_between(rng, 4, 30);
    for (int32_t cell = 0; cell < map.width * map.height; cell++)
        map.cells[cell] = (uint8_t)random_tile(rng, cell / map.width == map.height - 1, sparseness);
    world_init(&chaos->world, &map, tuning);
}

void chaos_add_later_tiles(Chaos *chaos) {
    for (int32_t cell = 0; cell < chaos->world.map.width * chaos->world.map.height; cell++) {
        uint8_t *tile = &chaos->cells[cell];
        if (*tile == TILE_SOLID && rng_one_in(&chaos->rng, 2))
            *tile = rng_one_in(&chaos->rng, 2) ? TILE_CONVEYOR_LEFT : TILE_CONVEYOR_RIGHT;
        if (*tile == TILE_EMPTY && rng_one_in(&chaos->rng, 10)) *tile = TILE_UPDRAFT;
    }
}

static void place(Chaos *chaos, Body *body) {
    Rng *rng = &chaos->rng;
    const World *world = &chaos->world;
    int32_t column = rng_between(rng, 0, world->map.width - 1);
    int32_t row = rng_between(rng, 0, world->map.height - 1);
    Body placed = world_body_at_tile(world, column, row);
    const Body *other = &world->bodies[rng_between(rng, 0, chaos->body_count - 1)];
    if (other->present && rng_one_in(rng, 3)) {
        Fixed above = rng_between(rng, 0, 2) * world->tuning.body_height / 2;
        placed = world_body_at(world, other->x, other->y - above);
    }
    placed.is_slime = rng_one_in(rng, 8);
    placed.shield_ticks = rng_one_in(rng, 8) ? 10 : 0;
    /* No two bodies are ever the same in all, so no test depends on the drawing of lots. */
    placed.life = (uint8_t)(body - world->bodies);
    placed.present = world_has_room(world, placed.x, placed.y);
    *body = placed;
}

static void change_input(Rng *rng, Input *input) {
    if (rng_one_in(rng, 15)) input->move = (int8_t)int_clamp(rng_between(rng, -9, 9), -4, 4);
    if (rng_one_in(rng, 6)) input->buttons ^= (uint8_t)(1U << rng_between(rng, 0, 3));
}

void chaos_stir(Chaos *chaos) {
    for (int32_t slot = 0; slot < chaos->body_count; slot++) {
        Body *body = &chaos->world.bodies[slot];
        if (!body->present || body->rung_out || chaos->report.bodies[slot].off_stage)
            place(chaos, body);
        change_input(&chaos->rng, &chaos->inputs[slot]);
    }
}
