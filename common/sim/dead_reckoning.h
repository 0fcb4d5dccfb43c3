/* dead_reckoning.h: a cheap guess at where some inputs lead a body. Snapshots code an exact body
 * against it, so it belongs to the RULES_VERSION just as the step does. */
#pragma once

#include "sim/world.h"

/* Plays `count` ticks as if nothing were in the way. The body accelerates, jumps and runs its
 * timers by the rules, but it meets no tile and no other body: one that stands has an endless plain
 * floor, and one in the air never lands. A slime keeps its vx. */
Body dead_reckon(Body body, const Input *inputs, int32_t count, const Tuning *tuning, Flow flow);
