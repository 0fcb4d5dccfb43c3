/* detour.h: steers a smoothed body back to its true place, `home`, without crossing a wall. */
#pragma once

#include "sim/world.h"

/* The top left of a body's box, by axis: 0 is x, and 1 is y. */
typedef struct {
    Fixed at[2];
} Place;

static inline bool place_has_room(const World *world, Place place) {
    return world_has_room(world, place.at[0], place.at[1]);
}

/* Goes from a free place toward `wanted`, which is in a wall, as far as the walls allow. If a wall
 * stands in the way to `home`, it goes at most `step` along that wall toward its nearer end. */
Place detour_step(const World *world, Place from, Place wanted, Place home, Fixed step);
