/* nav_route.h: an A* search over ledges, of bounded size. */
#pragma once

#include "game/bots/nav.h"

/* The first leap on the way to a ledge or, failing that, to as near as can be found.
 * NULL if that takes only walking; valid until the next call. It learns the ledges that it meets
 * while steps_left lasts. */
const NavLink *nav_route(Nav *nav, int32_t from, Fixed from_x, int32_t to, Extent standing);
