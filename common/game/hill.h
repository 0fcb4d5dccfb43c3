/* hill.h: where the hill is, whether or not the map marks one. */
#pragma once

#include "game/scoreboard.h"

typedef struct {
    TileRect bounds;
    bool marked; /* only the TILE_HILL cells within the bounds count */
} Hill;

Hill hill_find(const TileMap *map);
bool hill_holds(const Hill *hill, const World *world, const Body *body);
