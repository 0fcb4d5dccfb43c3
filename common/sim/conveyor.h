/* conveyor.h: the move that conveyors give to those who stand on them. Private to the simulation.
 */
#pragma once

#include "sim/lineup.h"

/* A conveyor is no drive: it pushes nobody, and stops its load at any wall or body in the way. */
void conveyor_carry(Lineup *lineup);
