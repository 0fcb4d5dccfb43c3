/* rate_limit.h: how often somebody may do something: a burst, then one for each interval. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

typedef struct {
    Micros interval;
    int32_t burst;
} Pace;

/* Zeroed, it is unused. */
typedef struct {
    bool used;
    Micros full_at;
} Allowance;

static inline Micros allowance_debt(const Allowance *allowance, Micros now) {
    return allowance->used && allowance->full_at > now ? allowance->full_at - now : 0;
}

static inline bool allowance_has_one(const Allowance *allowance, Pace pace, Micros now) {
    return allowance_debt(allowance, now) <= pace.interval * (pace.burst - 1);
}

static inline bool allowance_take(Allowance *allowance, Pace pace, Micros now) {
    if (!allowance_has_one(allowance, pace, now)) return false;
    *allowance = (Allowance){true, now + allowance_debt(allowance, now) + pace.interval};
    return true;
}
