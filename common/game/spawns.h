/* spawns.h: where bodies enter the stage. */
#pragma once

#include "game/scoreboard.h"
#include "sim/rng.h"

enum { SPOT_LIST_SIZE = 512 };

typedef struct {
    int16_t column, row;
} Spot;

/* Sorted from left to right. If a map has more spots than fit, this is a random sample of them. */
typedef struct {
    int32_t count;
    Spot spots[SPOT_LIST_SIZE];
} SpotList;

typedef struct {
    SpotList marks;  /* the map's spawn tiles; never empty */
    SpotList floors; /* the marks and the safe floor beside them, for when the marks are taken */
} SpawnPool;

typedef struct {
    SpawnPool pools[TEAM_COUNT];
    bool has_team_marks;
    SpotList slimes;
} Spawns;

void spawns_find(Spawns *spawns, const World *world, Rng *rng);

/* The starting spot of player `index` of `count`. The players are spread evenly over the pool, and
 * those on the right mirror those on the left. Where the middle player has two spots to choose
 * from, it takes the left one unless `leans_right`. */
Spot spawns_deal(const SpawnPool *pool, int32_t index, int32_t count, bool leans_right);

Spot spawns_least_crowded(const SpawnPool *pool, const World *world, Rng *rng);
