/* rate_limit.h: how often somebody may do something: a burst, then one for each interval. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

typedef struct {
    Micros interval;
    int32_t burst;
} Rate;

/* A token bucket, kept as the time at which it will be full again. Zeroed, it is full. */
typedef struct {
    bool used;
    Micros full_at;
} RateLimit;

/* Returns how long the bucket will take to fill. */
static inline Micros rate_limit_debt(const RateLimit *limit, Micros now) {
    return limit->used && limit->full_at > now ? limit->full_at - now : 0;
}

static inline bool rate_limit_has_one(const RateLimit *limit, Rate rate, Micros now) {
    return rate_limit_debt(limit, now) <= rate.interval * (rate.burst - 1);
}

static inline bool rate_limit_take(RateLimit *limit, Rate rate, Micros now) {
    if (!rate_limit_has_one(limit, rate, now)) return false;
    *limit = (RateLimit){true, now + rate_limit_debt(limit, now) + rate.interval};
    return true;
}
