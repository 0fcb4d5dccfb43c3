/* limiter.h: the last stage of the mix. It sets the volume, and turns down just ahead of a peak so
 * that nothing clips. */
#pragma once

#include "platform/speaker.h"

enum { LIMITER_BLOCK = 64, LIMITER_DELAY = 2 * LIMITER_BLOCK };

#define LIMITER_CEILING 0.9F

/* Start with zeroes. */
typedef struct {
    StereoSample delayed[LIMITER_DELAY];
    size_t at;
    float older_peak, newer_peak; /* of the two blocks that are delayed */
    float headroom, volume;       /* the two factors of the gain, at the end of this block */
    float gain, gain_step;
} Limiter;

/* Works in place. It slides to a new `volume`, which is from 0 to 1. */
void limiter_run(Limiter *limiter, StereoSample *samples, size_t count, float volume);
