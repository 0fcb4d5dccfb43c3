/* nav_links.h: finding out by trial which ledges can be reached from a ledge. */
#pragma once

#include "game/bots/nav.h"

/* Forgets all links if another ledge's might not fit. Never call it during a search. */
void nav_make_room_for_links(Nav *nav);

/* Looks for a ledge's links, unless they are known or steps_left has run out. */
void nav_learn(Nav *nav, int32_t ledge);

/* Makes routes less keen on a link that has failed. `link` may be a copy of the Nav's own. */
void nav_distrust(Nav *nav, const NavLink *link);

/* A leap to a ledge, as near to `x` as is safe, by a body whose feet are at `from_y`. */
Leap nav_leap_to(const Nav *nav, const Ledge *ledge, Extent standing, Fixed x, Fixed from_y);

/* Tries a leap out in `world`, at the cost of steps_left. Gives where it ends, or NO_LEDGE. */
int32_t nav_try(Nav *nav, const World *world, Body *body, const Leap *leap);
