/* terrains.h: seeded maps that no bot has been tuned on. The caller frees the stage. */
#pragma once

#include "maps/stage.h"

/* One winding line of platforms, each within an ordinary jump of the last under the default
 * tuning, from a spawn on the first to a hill on the last. */
Stage terrain_course(uint64_t seed, int32_t platforms);

/* Short platforms in staggered rows all over a square, with spawns along the bottom and a hill in
 * the top right corner. */
Stage terrain_lattice(int32_t side);
