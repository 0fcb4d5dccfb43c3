/* histogram.h: how many durations were at most each of a few bounds. */
#pragma once

#include "base/micros.h"

enum { HISTOGRAM_BOUND_COUNT = 12 };

extern const Micros HISTOGRAM_BOUNDS[HISTOGRAM_BOUND_COUNT];

typedef struct {
    uint64_t buckets[HISTOGRAM_BOUND_COUNT + 1]; /* not cumulative; the last has no bound */
    Micros sum;
} Histogram;

/* Adds `count` equal durations that together took `total`. */
void histogram_add(Histogram *histogram, Micros total, int32_t count);
