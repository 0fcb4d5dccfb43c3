/* hill.h: where the hill is, whether or not the map marks one. */
#pragma once

#include "game/scoreboard.h"

typedef struct {
    TileRect bounds;
    bool marked; /* only the TILE_HILL cells within the bounds count */
} Hill;

/* Reads the whole map and ignores crumbling, so call it once for a stage. */
Hill hill_find(const TileMap *map);

/* The tiles that serve as the hill on a map with no TILE_HILL cells, to be drawn like such cells.
 * On a map that has some, the rectangle is empty. It costs as much as hill_find. */
TileRect hill_stand_in(const TileMap *map);

/* Whether any part of the body is on the hill. */
bool hill_holds(const Hill *hill, const World *world, const Body *body);
