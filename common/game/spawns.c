#include "game/spawns.h"

#include "game/terrain.h"

#include <stdlib.h>

/* Comparing no more spots than this keeps a respawn cheap on the largest maps. */
enum { SPOTS_COMPARED = 24 };
enum { CROWD_RANGE_BODIES = 16, LONGEST_DROP_TILES = 16 };

typedef struct {
    SpotList *list;
    int32_t offered;
    Rng *rng;
} Sampler;

typedef struct {
    int32_t count;
    Fixed x[WORLD_MAX_BODIES], y[WORLD_MAX_BODIES];
} Crowd;

static Sampler sampler_start(SpotList *list, Rng *rng) {
    list->count = 0;
    return (Sampler){.list = list, .rng = rng};
}

static void sampler_offer(Sampler *sampler, int32_t column, int32_t row) {
    SpotList *list = sampler->list;
    int32_t at = list->count < SPOT_LIST_SIZE ? list->count++
                                              : rng_between(sampler->rng, 0, sampler->offered);
    if (at < SPOT_LIST_SIZE) list->spots[at] = (Spot){(int16_t)column, (int16_t)row};
    sampler->offered++;
}

static int compare_by_column(const void *first, const void *second) {
    const Spot *a = first, *b = second;
    return a->column != b->column ? a->column - b->column : a->row - b->row;
}

/* On a symmetric map, this leaves the nth spot from either end the mirror of the other. */
static void sort_mirrored(SpotList *list, const TileMap *map) {
    qsort(list->spots, (size_t)list->count, sizeof(Spot), compare_by_column);
    for (int32_t first = 0, end = 0; first < list->count; first = end) {
        int32_t column = list->spots[first].column;
        while (end < list->count && list->spots[end].column == column) end++;
        if (2 * column < map->width) continue;
        for (int32_t a = first, b = end - 1; a < b; a++, b--) {
            Spot swapped = list->spots[a];
            list->spots[a] = list->spots[b];
            list->spots[b] = swapped;
        }
    }
}

static bool is_firm(const World *world, int32_t column, int32_t row) {
    return can_stand_at(world, column, row) && !tile_rule_at(&world->map, column, row + 1)->bounces;
}

/* Offers the floor on one side of a mark. It stops one tile before the floor ends, or halfway to
 * the next mark. */
static void offer_floor(Sampler *sampler, const World *world, Spot mark, int32_t side) {
    int32_t row = mark.row;
    while (row < mark.row + LONGEST_DROP_TILES &&
           !tile_rule_at(&world->map, mark.column, row + 1)->has_top)
        row++;
    int32_t length = 0;
    for (int32_t column = mark.column + side; is_firm(world, column, row); column += side) {
        if (tile_is_spawn(tilemap_at(&world->map, column, mark.row))) {
            length = length / 2 + 1;
            break;
        }
        length++;
    }
    for (int32_t step = 1; step < length; step++)
        sampler_offer(sampler, mark.column + side * step, row);
}

static void complete_pool(SpawnPool *pool, const World *world, Rng *rng) {
    sort_mirrored(&pool->marks, &world->map);
    Sampler floors = sampler_start(&pool->floors, rng);
    for (int32_t i = 0; i < pool->marks.count; i++) {
        Spot mark = pool->marks.spots[i];
        sampler_offer(&floors, mark.column, mark.row);
        offer_floor(&floors, world, mark, -1);
        offer_floor(&floors, world, mark, 1);
    }
    sort_mirrored(&pool->floors, &world->map);
}

void spawns_find(Spawns *spawns, const World *world, Rng *rng) {
    const TileMap *map = &world->map;
    Sampler all = sampler_start(&spawns->pools[TEAM_NONE].marks, rng);
    Sampler red = sampler_start(&spawns->pools[TEAM_RED].marks, rng);
    Sampler blue = sampler_start(&spawns->pools[TEAM_BLUE].marks, rng);
    Sampler slimes = sampler_start(&spawns->slimes, rng);
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            Tile tile = tilemap_at(map, column, row);
            if (tile_is_spawn(tile)) sampler_offer(&all, column, row);
            if (tile == TILE_RED_SPAWN) sampler_offer(&red, column, row);
            if (tile == TILE_BLUE_SPAWN) sampler_offer(&blue, column, row);
            if (tile == TILE_SLIME) sampler_offer(&slimes, column, row);
        }
    }
    if (all.offered == 0) sampler_offer(&all, map->width / 2, -1);
    spawns->has_team_marks = red.offered > 0 && blue.offered > 0;
    spawns->slimes.count = int_min(spawns->slimes.count, MATCH_MAX_SLIMES);
    complete_pool(&spawns->pools[TEAM_NONE], world, rng);
    for (int32_t team = TEAM_RED; team < TEAM_COUNT; team++) {
        if (spawns->has_team_marks)
            complete_pool(&spawns->pools[team], world, rng);
        else
            spawns->pools[team] = spawns->pools[TEAM_NONE];
    }
}

Spot spawns_deal(const SpawnPool *pool, int32_t index, int32_t count, bool leans_right) {
    const SpotList *list = count <= pool->marks.count ? &pool->marks : &pool->floors;
    int32_t from_end = int_min(index, count - 1 - index);
    int32_t at = ((2 * from_end + 1) * list->count - 1) / (2 * count);
    bool is_right = 2 * index + 1 == count ? leans_right : from_end != index;
    return list->spots[is_right ? list->count - 1 - at : at];
}

static void gather_crowd(Crowd *crowd, const World *world) {
    crowd->count = 0;
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) {
        if (!world->bodies[i].present) continue;
        crowd->x[crowd->count] = world->bodies[i].x;
        crowd->y[crowd->count++] = world->bodies[i].y;
    }
}

/* Each body within range counts for more the nearer it is. One that is in the way outweighs all
 * that are not. */
enum { CROWDING_TAKEN = 1 << 22 };

static int32_t crowding_at(const Crowd *crowd, const World *world, Spot spot) {
    Body body = world_body_at_tile(world, spot.column, spot.row);
    Fixed width = world->tuning.body_width, height = world->tuning.body_height;
    Fixed range = CROWD_RANGE_BODIES * width;
    int32_t crowding = 0;
    for (int32_t i = 0; i < crowd->count; i++) {
        Fixed dx = int_abs(crowd->x[i] - body.x), dy = int_abs(crowd->y[i] - body.y);
        crowding += int_max(range - dx - dy, 0) / FIXED_ONE;
        crowding += ((dx < width) & (dy < height)) ? CROWDING_TAKEN : 0;
    }
    return crowding;
}

static void improve(Spot *best, int32_t *least, const SpotList *list, const Crowd *crowd,
                    const World *world, Rng *rng) {
    int32_t compared = int_min(list->count, SPOTS_COMPARED);
    int32_t first = rng_between(rng, 0, list->count - 1);
    int32_t ties = 1;
    for (int32_t i = 0; i < compared; i++) {
        Spot spot = list->spots[(first + i * list->count / compared) % list->count];
        int32_t crowding = crowding_at(crowd, world, spot);
        if (crowding > *least) continue;
        ties = crowding < *least ? 1 : ties + 1;
        *least = crowding;
        if (rng_one_in(rng, ties)) *best = spot;
    }
}

Spot spawns_least_crowded(const SpawnPool *pool, const World *world, Rng *rng) {
    Crowd crowd;
    gather_crowd(&crowd, world);
    Spot best = pool->marks.spots[0];
    int32_t least = INT32_MAX;
    improve(&best, &least, &pool->marks, &crowd, world, rng);
    if (least >= CROWDING_TAKEN) improve(&best, &least, &pool->floors, &crowd, world, rng);
    return best;
}
