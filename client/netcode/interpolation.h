/* interpolation.h: where a body was between two frames. */
#pragma once

#include "netcode/clock_sync.h"
#include "netcode/scene.h"
#include "wire/frame.h"

typedef struct {
    const Frame *from, *to; /* the same frame when there is nothing to move toward */
    float share;            /* of the way */
    int32_t interval_ticks;
} Bracket;

Bracket bracket_make(const Frame *from, const Frame *to, TickTime time, Cadence cadence);

/* A body that respawns in between stays where it was, and then appears where it is. */
Figure bracket_figure(const Bracket *bracket, int32_t body);

/* The look's steps are over `step_ticks`. */
Figure figure_of(const Look *look, int32_t step_ticks);

static inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float pixels_of(Fixed value) {
    return (float)value / FIXED_ONE;
}
