/* detour.h: how a body that is drawn out of place gets home without passing through a wall. */
#pragma once

#include "sim/world.h"

/* The top left of a body's box, by axis: 0 is x, and 1 is y. */
typedef struct {
    Fixed at[2];
} Place;

static inline bool place_has_room(const World *world, Place place) {
    return world_has_room(world, place.at[0], place.at[1]);
}

/* Goes from a place with room toward `wanted`, which has none, as far as the walls allow. If one
 * stands in the way to `home`, it goes at most `step` along that wall toward its nearer end. */
Place detour_step(const World *world, Place from, Place wanted, Place home, Fixed step);
