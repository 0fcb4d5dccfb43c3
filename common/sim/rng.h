/* rng.h: seeded random numbers (SplitMix64), the same on every machine. Not for secrets. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Rng;

static inline uint64_t rng_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint64_t rng_next(Rng *rng) {
    rng->state += 0x9E3779B97F4A7C15U;
    return rng_mix(rng->state);
}

/* From `low` to `high`, both included. */
static inline int32_t rng_between(Rng *rng, int32_t low, int32_t high) {
    uint64_t span = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)(((rng_next(rng) >> 32) * span) >> 32));
}

static inline bool rng_one_in(Rng *rng, int32_t chances) {
    return rng_between(rng, 1, chances) == 1;
}
