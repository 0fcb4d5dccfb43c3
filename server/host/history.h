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

/* Older frames are packed, so that they take memory only for the bodies that were in them. */
typedef struct {
    int32_t index;
    Look look;
    Body body;
} PastBody;

typedef struct {
    Tick tick;
    Flow flow;
    int32_t crumbled_columns;
    BodySet present;
    int32_t count; /* of its bodies, in rising order; -1 if there was no memory for them */
} PastFrame;

/* One body's exact state, or its look. */
typedef struct {
    uint64_t capture; /* History.captures when it was coded */
    int32_t body, age;
    Stream stream;
    uint8_t bytes[EXACT_BODY_MAX_BYTES];
} CodedBody;

/* Clients with much the same round trip have baselines of only a few different ages. One row is
 * for bodies without a baseline, which every client needs now and then. */
enum { CODED_BODY_AGES = 6 };

/* The codings of the newest frame, packed one after another. When there may be no room for the next
 * one, all are forgotten. */
typedef struct {
    uint64_t ages[PROTOCOL_COUNT]; /* a bit for each entry of `streams` that is in use */
    Stream streams[PROTOCOL_COUNT][HISTORY_FRAMES];
    size_t size;
} CodedFrames;

/* The arrays whose size follows the most bodies that a frame has had. They grow in a tick that sets
 * a new record, and never shrink. */
typedef struct {
    int32_t bodies;
    PastBody *past_bodies;                 /* a row for each of the HISTORY_FRAMES */
    CodedBody *coded_bodies, *coded_looks; /* a row for each of the CODED_BODY_AGES */
    uint8_t *coded_frame_bytes;
} HistoryStorage;

typedef struct {
    Cadence cadence;
    Tuning tuning;
    uint64_t count;    /* of frames in this match; the newest has the number count - 1 */
    uint64_t captures; /* of frames in all matches */
    StoredFrame newest;
    int16_t places[WORLD_MAX_BODIES]; /* by body: how many come before it in the newest frame */
    Input played[WORLD_MAX_BODIES][EXACT_MAX_RECKONED_TICKS]; /* as in ExactSource */
    PastFrame frames[HISTORY_FRAMES];
    CodedFrames coded_frames;
    HistoryStorage storage;
} History;

/* `history` starts zeroed, and must be freed even if this fails for lack of memory. */
bool history_init(History *history);
void history_free(History *history);

void history_reset(History *history, Cadence cadence, const Tuning *tuning);

/* Call the first after every tick, and then the second if the tick makes a frame. */
void history_note_inputs(History *history, const World *world);
void history_capture(History *history, const World *world, const StepReport *report);

/* There must be one. */
static inline const StoredFrame *history_newest(const History *history) {
    return &history->newest;
}

/* The age of the frame at `tick`, or -1 if there is none that can be a baseline. */
int32_t history_age_of(const History *history, Tick tick);

/* The bodies in the frame of that age, which history_age_of has given. */
const BodySet *history_present(const History *history, int32_t age);

/* The newest frame as a delta from the baseline of that age, or in full for 0. It is valid until
 * the next call. */
const Stream *history_coded_frame(History *history, uint32_t protocol, int32_t age);

/* The same for one body's look, for a culled frame. Unless `age` is 0, it was in that frame. */
const Stream *history_coded_look(History *history, uint32_t protocol, int32_t age, int32_t body);

/* The same for one body's exact state. A body's `upcoming` must be the same in every call until
 * the next capture. */
const Stream *history_coded_body(History *history, uint32_t protocol, int32_t age, int32_t body,
                                 const Upcoming *upcoming);
