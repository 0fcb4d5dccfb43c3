#include "game/hill.h"

#include "game/terrain.h"

/* Places are in half tiles here, so that the middle of a symmetric map is a whole number. */
enum { STAND_IN_REACH = 4, STAND_IN_HEIGHT = 2, ROW_WEIGHT = 3 };

typedef struct {
    int32_t x, y;
} HalfTiles;

static TileRect marked_bounds(const TileMap *map) {
    int32_t left = map->width, right = -1, top = map->height, bottom = -1;
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            if (tilemap_at(map, column, row) != TILE_HILL) continue;
            left = int_min(left, column);
            right = int_max(right, column);
            top = int_min(top, row);
            bottom = row;
        }
    }
    if (right < 0) return (TileRect){0};
    return (TileRect){left, top, right - left + 1, bottom - top + 1};
}

static HalfTiles middle_of_spawns(const TileMap *map) {
    int64_t x = 0, y = 0, count = 0;
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            if (!tile_is_spawn(tilemap_at(map, column, row))) continue;
            x += 2 * column + 1;
            y += 2 * row + 1;
            count++;
        }
    }
    if (count == 0) return (HalfTiles){map->width, map->height};
    return (HalfTiles){(int32_t)(x / count), (int32_t)(y / count)};
}

static bool is_firm_floor(const TileMap *map, int32_t column, int32_t row) {
    const TileRule *floor = tile_rule_at(map, column, row + 1);
    if (!floor->has_top || floor->bounces) return false;
    for (int32_t up = 0; up < STAND_IN_HEIGHT; up++) {
        const TileRule *rule = tile_rule_at(map, column, row - up);
        if (rule->solid || rule->rings_out) return false;
    }
    return true;
}

/* If the map has no firm floor, this returns the tile at `place` itself. */
static TileRect firm_floor_nearest(const TileMap *map, HalfTiles place) {
    TileRect best = {place.x / 2, place.y / 2, 1, 1};
    int32_t best_distance = INT32_MAX;
    for (int32_t row = -1; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            int32_t distance =
                int_abs(2 * column + 1 - place.x) + ROW_WEIGHT * int_abs(2 * row + 1 - place.y);
            if (distance >= best_distance || !is_firm_floor(map, column, row)) continue;
            best = (TileRect){column, row, 1, 1};
            best_distance = distance;
        }
    }
    return best;
}

static TileRect stand_in(const TileMap *map) {
    HalfTiles middle = middle_of_spawns(map);
    TileRect seed = firm_floor_nearest(map, middle);
    int32_t seed_x = 2 * seed.column + 1;
    int32_t centre = int_abs(seed_x - middle.x) <= 1 ? middle.x : seed_x;
    int32_t left = seed.column, right = seed.column;
    while (centre - (2 * left - 1) <= STAND_IN_REACH && is_firm_floor(map, left - 1, seed.row))
        left--;
    while (2 * right + 3 - centre <= STAND_IN_REACH && is_firm_floor(map, right + 1, seed.row))
        right++;
    return (TileRect){left, seed.row - STAND_IN_HEIGHT + 1, right - left + 1, STAND_IN_HEIGHT};
}

Hill hill_find(const TileMap *map) {
    TileMap whole = *map;
    whole.crumbled_columns = 0;
    TileRect marked = marked_bounds(&whole);
    if (marked.width > 0) return (Hill){.bounds = marked, .marked = true};
    return (Hill){.bounds = stand_in(&whole)};
}

TileRect hill_stand_in(const TileMap *map) {
    Hill hill = hill_find(map);
    return hill.marked ? (TileRect){0} : hill.bounds;
}

bool hill_holds(const Hill *hill, const World *world, const Body *body) {
    const Tuning *tuning = &world->tuning;
    TileRect bounds = hill->bounds;
    bool within = body->x + tuning->body_width > bounds.column * tuning->tile_size &&
                  body->x < (bounds.column + bounds.width) * tuning->tile_size &&
                  feet_of(world, body) > bounds.row * tuning->tile_size &&
                  body->y < (bounds.row + bounds.height) * tuning->tile_size;
    return within && (!hill->marked || world_body_overlaps(world, body, TILE_HILL));
}
