/* fixed.h: the simulation's only kind of number. */
#pragma once

#include <stdint.h>

/* A length or speed in 1/256 px, or a share in 1/256. +x is right and +y is down. */
typedef int32_t Fixed;

enum { FIXED_ONE = 256 };

#define PX(pixels) ((Fixed)((pixels)*FIXED_ONE))

static inline int32_t int_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t int_clamp(int32_t value, int32_t low, int32_t high) {
    return int_min(int_max(value, low), high);
}

static inline int32_t int_abs(int32_t value) {
    return value < 0 ? -value : value;
}

static inline int32_t int_sign(int32_t value) {
    return (value > 0) - (value < 0);
}
