/* synth.h: turns a few notes into samples. */
#pragma once

#include "platform/speaker.h"

enum { PATCH_MAX_NOTES = 8 };

typedef enum {
    TIMBRE_PURE,
    TIMBRE_MALLET, /* a marimba's knock, which mellows at once */
    TIMBRE_REED,   /* hollow, like a toy organ */
    TIMBRE_BRASS,
    TIMBRE_BREATH, /* noise around the pitch */
    TIMBRE_COUNT,
} Timbre;

typedef struct {
    Timbre timbre;
    float start_s, length_s;
    float level; /* against the patch's other notes */
    float hz;
    float end_hz;   /* where it glides to; 0 if it holds its pitch */
    float attack_s; /* 0 is as sharp as can be without a click */
    float wobble;   /* vibrato, as a share of the pitch */
} Note;

typedef struct {
    float peak;                  /* what the loudest sample is scaled to */
    Note notes[PATCH_MAX_NOTES]; /* the unused ones have no length */
} Patch;

size_t synth_length(const Patch *patch);

/* Fills synth_length samples, which begin and end in silence. `pitch` multiplies each frequency. */
void synth_render(const Patch *patch, float pitch, float *samples);
