/* timeline.h: a replay's time as its viewer sees it: without the pauses, and with its ring-outs.
 *
 * It is built from the frames in order. `played` counts the ticks since the first frame in which
 * the match was not paused. */
#pragma once

#include "sim/tick.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int32_t played;
    int32_t paused_ticks; /* 0 marks a ring-out */
} Landmark;

/* Start it zeroed. */
typedef struct {
    bool has_begun;
    Tick first_tick, last_tick;
    int32_t played;
    Landmark *landmarks; /* in order */
    size_t count, capacity;
} Timeline;

/* Both return false without memory. `tick` is later than the last. */
bool timeline_add_frame(Timeline *timeline, Tick tick, bool is_paused);
bool timeline_add_ring_out(Timeline *timeline);

/* At the moment of a pause, this is the tick at which it ends. */
Tick timeline_tick(const Timeline *timeline, int32_t played);

void timeline_free(Timeline *timeline);
