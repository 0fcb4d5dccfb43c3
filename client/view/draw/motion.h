/* motion.h: the small sums that animation is made of. */
#pragma once

#include "sim/rng.h"
#include "view/draw/sketch.h"

#include <math.h>

/* How far into its current cycle a count of cycles is, from 0 to below 1. */
static inline float cycle_share(double cycles) {
    return float_clamp((float)(cycles - floor(cycles)), 0, 0.99999F);
}

static inline int32_t cycle_frame(double cycles, int32_t frames) {
    return (int32_t)(cycle_share(cycles) * (float)frames);
}

/* From -1 to 1. */
static inline float cycle_wave(double cycles) {
    return sinf(cycle_share(cycles) * TURN);
}

/* Takes 0 to 0 and 1 to 1, fast at first. */
static inline float ease_out(float share) {
    float left = 1 - float_clamp(share, 0, 1);
    return 1 - left * left * left;
}

static inline float random_between(Rng *rng, float low, float high) {
    return float_mix(low, high, (float)rng_between(rng, 0, 4096) / 4096);
}

/* Angles are clockwise from the right. */
static inline Point point_at_angle(Point from, float radians, float distance) {
    return (Point){from.x + cosf(radians) * distance, from.y + sinf(radians) * distance};
}
