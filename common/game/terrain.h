/* terrain.h: the questions about bodies and floors that spawns, modes and bots share. */
#pragma once

#include "sim/world.h"

static inline Fixed centre_of(const World *world, const Body *body) {
    return body->x + world->tuning.body_width / 2;
}

static inline Fixed feet_of(const World *world, const Body *body) {
    return body->y + world->tuning.body_height;
}

static inline Fixed middle_of_stage(const World *world) {
    return world->map.width * world->tuning.tile_size / 2;
}

/* Rounds down, also left of the map and above it. */
static inline int32_t tile_index(Fixed at, Fixed tile_size) {
    return (at < 0 ? at - tile_size + 1 : at) / tile_size;
}

static inline const TileRule *tile_rule_at(const TileMap *map, int32_t column, int32_t row) {
    return &TILE_RULES[tilemap_at(map, column, row)];
}

/* A shortcut for can_stand_at. A body no wider than a tile touches only the tiles of one column, so
 * it has room if none of those is solid or deadly. False means that a full check is needed. */
static inline bool is_in_the_open(const World *world, int32_t column, int32_t row) {
    const Tuning *tuning = &world->tuning;
    if (tuning->body_width > tuning->tile_size) return false;
    for (Fixed height = 0; height < tuning->body_height; height += tuning->tile_size) {
        const TileRule *rule = tile_rule_at(&world->map, column, row--);
        if (rule->solid || rule->rings_out) return false;
    }
    return true;
}

/* Whether a body with its feet at the bottom of this tile has a floor, room, and no spikes. */
static inline bool can_stand_at(const World *world, int32_t column, int32_t row) {
    if (!tile_rule_at(&world->map, column, row + 1)->has_top) return false;
    if (tile_rule_at(&world->map, column, row)->solid) return false;
    if (is_in_the_open(world, column, row)) return true;
    Body body = world_body_at_tile(world, column, row);
    return world_has_room(world, body.x, body.y) && !world_body_is_on_hazard(world, &body);
}
