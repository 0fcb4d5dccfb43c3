/* spawns.h: spawn points for a map that marks none. */
#pragma once

#include "base/error.h"
#include "sim/tilemap.h"
#include "sim/tuning.h"

enum { SPAWNS_MAX = 64 };

/* Marks the safest standing room, spread out, and symmetrically on a symmetric map. Fails if a body
 * can stand nowhere. */
bool spawns_add(TileMap *map, const Tuning *tuning, Error *error);
