/* tick.h: the number of a step. It wraps, so ticks are compared by their difference. */
#pragma once

#include <stdint.h>

typedef uint32_t Tick;

/* How many ticks `a` is after `b`; negative if it is before. */
static inline int32_t tick_diff(Tick a, Tick b) {
    return (int32_t)(a - b);
}

static inline Tick tick_add(Tick tick, int32_t ticks) {
    return tick + (Tick)ticks;
}
