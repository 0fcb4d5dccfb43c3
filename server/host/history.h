/* history.h: the last frames of a match, from which each client's snapshots are coded.
 *
 * All clients get the same looks, so a frame is coded once for each base that somebody needs, and
 * the cost of a snapshot hardly grows with the number of bodies. */
#pragma once

#include "wire/frame.h"

enum { HISTORY_FRAMES = FRAME_MAX_AGE + 1 };

typedef struct {
    Frame frame;
    Body bodies[WORLD_MAX_BODIES];
} Moment;

typedef struct {
    Cadence cadence;
    uint64_t count; /* of frames in this match; the newest has the number count - 1 */
    Moment moments[HISTORY_FRAMES];
    uint64_t coded_ages; /* a bit for each entry of `coded` that is about the newest frame */
    Stream coded[HISTORY_FRAMES];
    uint8_t coded_bytes[HISTORY_FRAMES][FRAME_MAX_BYTES];
} History;

void history_reset(History *history, Cadence cadence);
void history_capture(History *history, const World *world, const StepReport *report);

/* `age` counts back from the newest frame, and is less than `count` and HISTORY_FRAMES. */
const Moment *history_at(const History *history, int32_t age);

/* The age of the frame at `tick`, or -1 if there is none. */
int32_t history_age_of(const History *history, Tick tick);

/* The newest frame against the one at `age`, or against nothing for 0. */
const Stream *history_coded(History *history, int32_t age);
