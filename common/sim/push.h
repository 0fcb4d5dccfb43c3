/* push.h: groups of bodies that press on each other. Private to the simulation. */
#pragma once

#include "sim/lineup.h"

/* Plans the move in x, and changes no body. It sets each mover's `group`, `wish`, `move` and
 * `pusher`, and the row in its report. Without `pushing`, bodies only stop each other. */
void push_plan(Lineup *lineup, bool pushing);
