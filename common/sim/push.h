/* push.h: the push solver, which decides how far bodies that press on each other move in x.
 *
 * Each body starts as a group of its own, going at its drive. Wherever two groups touch and would
 * move into each other, they merge, and the merged group gets one speed: from the push table for
 * two bodies, or from the crowd rule for more (push_table.h). A new speed can make a group press on
 * its neighbours, so merging goes on in rounds until no contact closes. That ends, as every round
 * leaves fewer groups. fit.h then shortens the moves so that nobody enters a wall or a body.
 *
 * The usual way, resolving one pair after another, depends on the order of the pairs. A low slot or
 * the left side would win even fights, and a shove would cross a crowd at once in one direction but
 * take several ticks in the other. Here all the contacts of a round merge at once, and a group's
 * speed depends only on who is in it.
 *
 * Private to the simulation. */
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
