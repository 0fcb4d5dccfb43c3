#include "audio/synth.h"

#include "sim/rng.h"

#include <math.h>
#include <string.h>

enum { HARMONICS = 6 };

static const float TURN = 6.2831853F;
static const float SHARPEST_ATTACK_S = 0.003F;
static const float WOBBLE_HZ = 17;

/* A few harmonics stay far below half the sample rate, where a true square wave would alias. */
static const struct {
    float harmonics[HARMONICS];
    float mellowing; /* how much faster than the note its overtones die, from 0 to 1 */
} TIMBRES[TIMBRE_COUNT] = {
    [TIMBRE_PURE] = {{1}, 0},
    [TIMBRE_MALLET] = {{1, 0.15F, 0, 0.45F}, 1},
    [TIMBRE_REED] = {{1, 0, 0.3F, 0, 0.14F}, 0.3F},
    [TIMBRE_BRASS] = {{1, 0.6F, 0.4F, 0.25F, 0.15F, 0.08F}, 0.5F},
};

typedef struct {
    float phase;
    Rng rng;
    float low, band, smoothed;
} Oscillator;

static float next_tone(Oscillator *oscillator, Timbre timbre, float hz, float remaining) {
    oscillator->phase += TURN * hz / SAMPLE_RATE;
    if (oscillator->phase > TURN) oscillator->phase -= TURN;
    float brightness = 1 - TIMBRES[timbre].mellowing * (1 - powf(remaining, 4));
    /* Each harmonic follows from the two before it. */
    float twice_cosine = 2 * cosf(oscillator->phase), before = 0, sine = sinf(oscillator->phase);
    float sum = 0;
    for (int i = 0; i < HARMONICS; i++) {
        sum += sine * TIMBRES[timbre].harmonics[i] * (i == 0 ? 1 : brightness);
        float next = twice_cosine * sine - before;
        before = sine;
        sine = next;
    }
    return sum;
}

/* White noise through a state-variable band-pass filter, and a low-pass against its hiss. It is
 * about as loud at any pitch. */
static float next_breath(Oscillator *oscillator, float hz) {
    const float damping = 0.45F;
    float noise = (float)rng_between(&oscillator->rng, -1000, 1000) / 1000;
    float tuning = TURN * hz / SAMPLE_RATE;
    oscillator->low += tuning * oscillator->band;
    oscillator->band += tuning * (noise - oscillator->low - damping * oscillator->band);
    oscillator->smoothed += 1.5F * tuning * (oscillator->band - oscillator->smoothed);
    return oscillator->smoothed * sqrtf(damping / tuning);
}

static size_t samples_in(float seconds) {
    return (size_t)(seconds * SAMPLE_RATE);
}

static void add_note(const Note *note, float pitch, float *samples) {
    Oscillator oscillator = {0};
    size_t length = samples_in(note->length_s);
    float glide = note->end_hz > 0 ? note->end_hz / note->hz : 1;
    float attack_s = fmaxf(note->attack_s, SHARPEST_ATTACK_S);
    for (size_t i = 0; i < length; i++) {
        float seconds = (float)i / SAMPLE_RATE, done = (float)i / (float)length;
        float hz = note->hz * pitch * powf(glide, done) *
                   (1 + note->wobble * sinf(TURN * WOBBLE_HZ * seconds));
        float rise = fminf(seconds / attack_s, 1);
        float fall = fminf((note->length_s - seconds) / (note->length_s - attack_s), 1);
        float wave = note->timbre == TIMBRE_BREATH
                         ? next_breath(&oscillator, hz)
                         : next_tone(&oscillator, note->timbre, hz, 1 - done);
        samples[i] += wave * note->level * rise * rise * (3 - 2 * rise) * fall * fall;
    }
}

size_t synth_length(const Patch *patch) {
    size_t length = 0;
    for (const Note *note = patch->notes; note < patch->notes + PATCH_MAX_NOTES; note++) {
        size_t end = samples_in(note->start_s) + samples_in(note->length_s);
        if (end > length) length = end;
    }
    return length;
}

void synth_render(const Patch *patch, float pitch, float *samples) {
    size_t length = synth_length(patch);
    memset(samples, 0, length * sizeof *samples);
    for (const Note *note = patch->notes; note < patch->notes + PATCH_MAX_NOTES; note++)
        add_note(note, pitch, samples + samples_in(note->start_s));
    float peak = 1e-6F;
    for (size_t i = 0; i < length; i++) peak = fmaxf(peak, fabsf(samples[i]));
    for (size_t i = 0; i < length; i++) samples[i] *= patch->peak / peak;
}
