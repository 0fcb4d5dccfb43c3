#include "ops/support/histogram.h"

const Micros HISTOGRAM_BOUNDS[HISTOGRAM_BOUND_COUNT] = {25,   50,   100,   250,   500,   1000,
                                                        2500, 5000, 10000, 16000, 50000, 250000};

void histogram_add(Histogram *histogram, Micros total, int32_t count) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUND_COUNT && total > HISTOGRAM_BOUNDS[bucket] * count) bucket++;
    histogram->buckets[bucket] += (uint64_t)count;
    histogram->sum += total;
}
