/* tiled_plan.h: decides which tiles of each layer are ground.
 *
 * Tiled has no notion of collision, so each game marks it in its own way, and one map often carries
 * several marks of which its game heeds only one. Taking them all would turn trees and sky to rock.
 * So the layers are surveyed first, and the first of these that applies decides:
 *
 *   1. Ringout's own names. Once they make anything solid in a map with several tile layers, the
 *      other layers can add only hazards and one-way platforms.
 *   2. A layer's property, or a name that means scenery, a hazard or one-way platforms.
 *   3. The properties of tiles.
 *   4. Solid objects that are drawn over the tiles, which makes those tiles mere art.
 *   5. A layer's name that means a floor.
 *   6. Collision shapes on tiles.
 *   7. The one layer that is left.
 *
 * docs/maps.md gives the same order to those who draw maps. */
#pragma once

#include "import/tiled_import.h"

/* Sets each tile layer's `take` and its reason, from the surveys of the tiles and the objects. */
void tiled_plan(TiledImport *import);

/* Whether the plan takes the whole of a layer that must hold sky as well as ground. */
bool tiled_plan_takes_sky(const TiledImport *import);
