/* overlap.h: undoing overlaps, and who gets the corner. Private to the simulation. */
#pragma once

#include "sim/lineup.h"

/* Nudges flush each newcomer that just came to overlap a cornered body on its way to the wall. */
void overlap_claim_corners(Lineup *lineup);

/* Rows S1 and S2. Bodies that come apart shove those that they touch. */
void overlap_separate(Lineup *lineup);
