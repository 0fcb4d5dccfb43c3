/* fit.h: the one place where sideways moves meet walls and bodies. Private to the simulation. */
#pragma once

#include "sim/lineup.h"

/* Sets each `move` to `wish`, shrunk toward zero until no wall or body is entered, no overlap
 * deepens, and nobody goes further than `unaided` unless a body behind makes it. */
void fit_moves(Lineup *lineup);

/* Makes the fitted moves. Bodies that a ledge stops are lifted onto it and go on. */
void fit_advance_over_ledges(Lineup *lineup);
