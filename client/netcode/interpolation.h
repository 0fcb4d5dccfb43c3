/* interpolation.h: where a body was between two of the server's frames. */
#pragma once

#include "netcode/clock_sync.h"
#include "netcode/scene.h"
#include "netcode/snapshots.h"
#include "wire/frame.h"

/* A moment, as the two frames on either side of it. */
typedef struct {
    const Frame *from, *to; /* the same frame when there is nothing to move toward */
    float share;            /* of the way from the one to the other */
    int32_t interval_ticks;
} Bracket;

Bracket bracket_make(const Frame *from, const Frame *to, TickTime time, Cadence cadence);

/* The two snapshots around `time`, or twice the nearest if it lies outside them all. */
Bracket bracket_around(const Snapshots *snapshots, TickTime time, Cadence cadence);

/* A body that respawns in between stays where it was, and then appears where it is. */
Figure bracket_figure(const Bracket *bracket, int32_t body);

/* `step_ticks` is how long the look's step took, which turns that step into a speed. */
Figure figure_of(const Look *look, int32_t step_ticks);

static inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float pixels_of(Fixed value) {
    return (float)value / FIXED_ONE;
}
