/* push.h: groups of bodies that press on each other. Private to the simulation. */
#pragma once

#include "sim/lineup.h"

/* The body whose drive moves this one faster than its own would, or NULL. */
static inline const Mover *push_moved_by(const Mover *mover) {
    if (!mover->pusher) return NULL;
    int32_t side = int_sign(mover->wish);
    return side * mover->wish > side * mover->body->vx ? mover->pusher : NULL;
}

/* Plans the move in x, and changes no body. It sets each mover's `group`, `wish`, `move` and
 * `pusher`, and the row in its report. Without `pushing`, bodies only stop each other. */
void push_plan(Lineup *lineup, bool pushing);
