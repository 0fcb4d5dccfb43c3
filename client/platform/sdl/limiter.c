#include "platform/sdl/limiter.h"

#include <math.h>

static const float RECOVERY_PER_BLOCK = 4.0F * LIMITER_BLOCK / SAMPLE_RATE;
static const float VOLUME_PER_BLOCK = 40.0F * LIMITER_BLOCK / SAMPLE_RATE;

/* The gain runs straight from one end of a block to the other. It is safe for the block at both
 * ends, and so all the way. */
static void plan_block(Limiter *limiter, float volume) {
    float peak = fmaxf(fmaxf(limiter->older_peak, limiter->newer_peak), LIMITER_CEILING);
    limiter->gain = limiter->headroom * limiter->volume;
    limiter->headroom = fminf(limiter->headroom + RECOVERY_PER_BLOCK, LIMITER_CEILING / peak);
    limiter->volume = fminf(fmaxf(volume, limiter->volume - VOLUME_PER_BLOCK),
                            limiter->volume + VOLUME_PER_BLOCK);
    limiter->gain_step = (limiter->headroom * limiter->volume - limiter->gain) / LIMITER_BLOCK;
    limiter->older_peak = limiter->newer_peak;
    limiter->newer_peak = 0;
}

void limiter_run(Limiter *limiter, StereoSample *samples, size_t count, float volume) {
    for (size_t i = 0; i < count; i++) {
        if (limiter->at % LIMITER_BLOCK == 0) plan_block(limiter, volume);
        StereoSample in = samples[i], out = limiter->delayed[limiter->at];
        limiter->delayed[limiter->at] = in;
        limiter->at = (limiter->at + 1) % LIMITER_DELAY;
        limiter->newer_peak = fmaxf(limiter->newer_peak, fmaxf(fabsf(in.left), fabsf(in.right)));
        samples[i] = (StereoSample){out.left * limiter->gain, out.right * limiter->gain};
        limiter->gain += limiter->gain_step;
    }
}
