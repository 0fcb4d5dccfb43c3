/* history.h: the last frames of a match, which are the baselines of each client's snapshots.
 *
 * All clients get the same looks, and neighbours get the same exact bodies. So each is coded once
 * for each baseline and protocol version that somebody needs, and a snapshot is put together from
 * those ready bits. A frame's age is how many frames older it is than the newest. */
#pragma once

#include "wire/exact.h"
#include "wire/protocol.h"

enum { HISTORY_FRAMES = FRAME_MAX_BASELINE_AGE + 1 };

typedef struct {
    Frame frame;
    Body bodies[WORLD_MAX_BODIES];
} StoredFrame;

typedef struct {
    int32_t age;
    Stream stream;
    uint8_t bytes[EXACT_BODY_MAX_BYTES];
} CodedBody;

/* Clients with much the same round trip have baselines of only a few different ages. */
enum { CODED_BODY_AGES = 4 };

/* The codings of the newest frame, packed one after another so that a small match touches little
 * memory. When there may be no room for the next one, all are forgotten. */
typedef struct {
    uint64_t ages[PROTOCOL_COUNT]; /* a bit for each entry of `streams` that is in use */
    Stream streams[PROTOCOL_COUNT][HISTORY_FRAMES];
    size_t size;
    uint8_t bytes[16 * FRAME_MAX_BYTES];
} CodedFrames;

typedef struct {
    Cadence cadence;
    Tuning tuning;
    uint64_t count; /* of frames in this match; the newest has the number count - 1 */
    StoredFrame frames[HISTORY_FRAMES];
    CodedFrames coded_frames;
    BodySet coded_sets[CODED_BODY_AGES]; /* the entries that are about the newest frame */
    CodedBody coded_bodies[CODED_BODY_AGES][WORLD_MAX_BODIES];
} History;

void history_reset(History *history, Cadence cadence, const Tuning *tuning);
void history_capture(History *history, const World *world, const StepReport *report);

/* `age` is less than `count` and HISTORY_FRAMES. */
const StoredFrame *history_at(const History *history, int32_t age);

/* The age of the frame at `tick`, or -1 if there is none. */
int32_t history_age_of(const History *history, Tick tick);

/* The newest frame as a delta from the baseline of that age, or in full for 0. It is valid until
 * the next call. */
const Stream *history_coded_frame(History *history, uint32_t protocol, int32_t age);

/* The same for one body's exact state. A body's `upcoming` must be the same in every call until
 * the next capture. */
const Stream *history_coded_body(History *history, uint32_t protocol, int32_t age, int32_t body,
                                 const Upcoming *upcoming);
