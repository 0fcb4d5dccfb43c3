#include "netcode/timeline.h"

#include <stdlib.h>

static bool add_landmark(Timeline *timeline, int32_t paused_ticks) {
    Landmark *last = timeline->count > 0 ? &timeline->landmarks[timeline->count - 1] : NULL;
    if (last && last->played == timeline->played &&
        (last->paused_ticks > 0) == (paused_ticks > 0)) {
        last->paused_ticks += paused_ticks;
        return true;
    }
    if (!timeline->landmarks || timeline->count == timeline->capacity) {
        size_t capacity = timeline->capacity * 2 + 64;
        Landmark *landmarks = realloc(timeline->landmarks, capacity * sizeof *landmarks);
        if (!landmarks) return false;
        timeline->landmarks = landmarks;
        timeline->capacity = capacity;
    }
    timeline->landmarks[timeline->count++] = (Landmark){timeline->played, paused_ticks};
    return true;
}

bool timeline_add_frame(Timeline *timeline, Tick tick, bool is_paused) {
    if (!timeline->has_begun) {
        *timeline = (Timeline){.has_begun = true, .first_tick = tick, .last_tick = tick};
        return true;
    }
    int32_t ticks = tick_diff(tick, timeline->last_tick);
    if (is_paused && !add_landmark(timeline, ticks)) return false;
    if (!is_paused) timeline->played += ticks;
    timeline->last_tick = tick;
    return true;
}

bool timeline_add_ring_out(Timeline *timeline) {
    return !timeline->has_begun || add_landmark(timeline, 0);
}

Tick timeline_tick(const Timeline *timeline, int32_t played) {
    int32_t ticks = played;
    for (size_t i = 0; i < timeline->count && timeline->landmarks[i].played <= played; i++)
        ticks += timeline->landmarks[i].paused_ticks;
    return tick_add(timeline->first_tick, ticks);
}

void timeline_free(Timeline *timeline) {
    free(timeline->landmarks);
    *timeline = (Timeline){0};
}
