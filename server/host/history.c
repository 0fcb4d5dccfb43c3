#include "host/history.h"

#include "wire/look_delta.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_BODIES = 8, CODED_FRAMES_KEPT = 16 };

static size_t coded_frames_capacity(const HistoryStorage *storage) {
    return FRAME_MAX_BYTES +
           (size_t)CODED_FRAMES_KEPT * FRAME_MAX_BYTES * (size_t)storage->bodies / WORLD_MAX_BODIES;
}

static void free_storage(HistoryStorage *storage) {
    free(storage->past_bodies);
    free(storage->coded_bodies);
    free(storage->coded_looks);
    free(storage->coded_frame_bytes);
}

static PastBody *row_of(const HistoryStorage *storage, size_t frame) {
    return storage->past_bodies + frame * (size_t)storage->bodies;
}

/* Keeps the past frames, and drops the codings. Without memory it changes nothing. */
static bool grow(History *history, int32_t bodies) {
    HistoryStorage *old = &history->storage,
                   grown = {.bodies = int_max(old->bodies, FEWEST_BODIES)};
    while (grown.bodies < bodies) grown.bodies = int_min(grown.bodies * 3 / 2, WORLD_MAX_BODIES);
    grown.past_bodies = malloc((size_t)grown.bodies * HISTORY_FRAMES * sizeof(PastBody));
    grown.coded_bodies = calloc((size_t)grown.bodies * CODED_BODY_AGES, sizeof(CodedBody));
    grown.coded_looks = calloc((size_t)grown.bodies * CODED_BODY_AGES, sizeof(CodedBody));
    grown.coded_frame_bytes = malloc(coded_frames_capacity(&grown));
    if (!grown.past_bodies || !grown.coded_bodies || !grown.coded_looks ||
        !grown.coded_frame_bytes) {
        free_storage(&grown);
        return false;
    }
    for (size_t frame = 0; frame < HISTORY_FRAMES; frame++) {
        int32_t count = history->frames[frame].count;
        if (count > 0)
            memcpy(row_of(&grown, frame), row_of(old, frame), (size_t)count * sizeof(PastBody));
    }
    free_storage(old);
    *old = grown;
    return true;
}

bool history_init(History *history) {
    return grow(history, FEWEST_BODIES);
}

void history_free(History *history) {
    free_storage(&history->storage);
}

void history_reset(History *history, Cadence cadence, const Tuning *tuning) {
    history->tuning = *tuning;
    history->cadence = cadence;
    history->count = 0;
}

static size_t place_of_age(const History *history, int32_t age) {
    return (size_t)((history->count - 1 - (uint64_t)age) % HISTORY_FRAMES);
}

static void forget_coded_frames(CodedFrames *coded) {
    for (int i = 0; i < PROTOCOL_COUNT; i++) coded->ages[i] = 0;
    coded->size = 0;
}

/* A frame that there is no memory for is still sent, but is never a baseline. */
static void pack_newest(History *history, int32_t count) {
    const Frame *frame = &history->newest.frame;
    bool fits = count <= history->storage.bodies || grow(history, count);
    size_t place = place_of_age(history, 0);
    history->frames[place] = (PastFrame){frame->tick, frame->flow, frame->crumbled_columns,
                                         frame->present, fits ? count : -1};
    if (!fits) return;
    PastBody *past = row_of(&history->storage, place);
    FOR_EACH_BODY (body, &frame->present)
        *past++ = (PastBody){body, frame->looks[body], history->newest.bodies[body]};
}

static void unpack_frame(const History *history, int32_t age, Frame *frame) {
    size_t place = place_of_age(history, age);
    const PastFrame *past = &history->frames[place];
    frame->tick = past->tick;
    frame->flow = past->flow;
    frame->crumbled_columns = past->crumbled_columns;
    frame->present = past->present;
    const PastBody *bodies = row_of(&history->storage, place);
    for (int32_t i = 0; i < past->count; i++) frame->looks[bodies[i].index] = bodies[i].look;
}

/* The body must have been in that frame. Few come or go, so it is near its place in the newest. */
static const PastBody *past_body(const History *history, int32_t age, int32_t body) {
    size_t place = place_of_age(history, age);
    const PastBody *bodies = row_of(&history->storage, place);
    int32_t at = int_min(history->places[body], history->frames[place].count - 1);
    while (bodies[at].index > body) at--;
    while (bodies[at].index < body) at++;
    return &bodies[at];
}

void history_note_inputs(History *history, const World *world) {
    FOR_EACH_BODY (body, &history->newest.frame.present)
        history->played[body][world->tick % EXACT_MAX_RECKONED_TICKS] = world->bodies[body].held;
}

void history_capture(History *history, const World *world, const StepReport *report) {
    StoredFrame *newest = &history->newest;
    Frame before;
    before.present = newest->frame.present;
    FOR_EACH_BODY (body, &before.present) before.looks[body] = newest->frame.looks[body];
    frame_capture(&newest->frame, world, report, history->count > 0 ? &before : NULL);
    history->count++;
    history->captures++;
    int16_t count = 0;
    FOR_EACH_BODY (body, &newest->frame.present) {
        newest->bodies[body] = world->bodies[body];
        history->places[body] = count++;
    }
    pack_newest(history, count);
    forget_coded_frames(&history->coded_frames);
}

int32_t history_age_of(const History *history, Tick tick) {
    if (history->count == 0) return -1;
    int32_t ticks = tick_diff(history->newest.frame.tick, tick);
    int32_t age = ticks / history->cadence.interval_ticks;
    bool kept = ticks >= 0 && age < HISTORY_FRAMES && (uint64_t)age < history->count &&
                history->frames[place_of_age(history, age)].count >= 0;
    return kept && ticks % history->cadence.interval_ticks == 0 ? age : -1;
}

const BodySet *history_present(const History *history, int32_t age) {
    return &history->frames[place_of_age(history, age)].present;
}

const Stream *history_coded_frame(History *history, uint32_t protocol, int32_t age) {
    CodedFrames *coded = &history->coded_frames;
    uint64_t *ages = &coded->ages[protocol - PROTOCOL_MIN];
    Stream *stream = &coded->streams[protocol - PROTOCOL_MIN][age];
    if (*ages >> age & 1) return stream;
    if (coded_frames_capacity(&history->storage) - coded->size < FRAME_MAX_BYTES)
        forget_coded_frames(coded);
    *ages |= UINT64_C(1) << age;
    uint8_t *bytes = history->storage.coded_frame_bytes + coded->size;
    *stream = stream_versioned(stream_writer(bytes, FRAME_MAX_BYTES), protocol);
    Frame baseline;
    if (age > 0) unpack_frame(history, age, &baseline);
    frame_write(stream, &history->newest.frame, age > 0 ? &baseline : NULL, age, history->cadence);
    coded->size += stream_size(stream);
    return stream;
}

/* Returns whether `rows` has that coding. If not, `*stream` is ready for it to be written. */
static inline bool find_coding(const History *history, CodedBody *rows, uint32_t protocol,
                               int32_t age, int32_t body, Stream **stream) {
    int32_t columns = history->storage.bodies;
    int32_t row = age == 0 ? 0 : 1 + age % (CODED_BODY_AGES - 1);
    CodedBody *coded = &rows[row * columns + int_min(history->places[body], columns - 1)];
    *stream = &coded->stream;
    if (coded->capture == history->captures && coded->body == body && coded->age == age &&
        coded->stream.version == protocol)
        return true;
    coded->capture = history->captures;
    coded->body = body;
    coded->age = age;
    coded->stream = stream_versioned(stream_writer(coded->bytes, sizeof coded->bytes), protocol);
    return false;
}

const Stream *history_coded_look(History *history, uint32_t protocol, int32_t age, int32_t body) {
    Stream *stream;
    if (find_coding(history, history->storage.coded_looks, protocol, age, body, &stream))
        return stream;
    look_code(stream, history->newest.frame.looks[body],
              age > 0 ? &past_body(history, age, body)->look : NULL, age, history->cadence);
    return stream;
}

const Stream *history_coded_body(History *history, uint32_t protocol, int32_t age, int32_t body,
                                 const Upcoming *upcoming) {
    Stream *stream;
    if (find_coding(history, history->storage.coded_bodies, protocol, age, body, &stream))
        return stream;

    BodySet with_baseline = {0};
    Body baselines[WORLD_MAX_BODIES];
    if (age > 0) {
        body_set_add(&with_baseline, body);
        baselines[body] = past_body(history, age, body)->body;
    }
    ExactContext context = {
        .frame = &history->newest.frame,
        .baseline = {&with_baseline, baselines},
        .ticks_since_baseline = age * history->cadence.interval_ticks,
        .tuning = &history->tuning,
    };
    exact_write_body(stream, &context, body,
                     (ExactSource){&history->newest.bodies[body], history->played[body], upcoming});
    return stream;
}
