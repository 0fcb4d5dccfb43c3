#include "host/history.h"

void history_reset(History *history, Cadence cadence, const Tuning *tuning) {
    history->tuning = *tuning;
    history->cadence = cadence;
    history->count = 0;
}

const StoredFrame *history_at(const History *history, int32_t age) {
    return &history->frames[(history->count - 1 - (uint64_t)age) % HISTORY_FRAMES];
}

static void forget_coded_frames(CodedFrames *coded) {
    for (int i = 0; i < PROTOCOL_COUNT; i++) coded->ages[i] = 0;
    coded->size = 0;
}

void history_capture(History *history, const World *world, const StepReport *report) {
    const Frame *before = history->count > 0 ? &history_at(history, 0)->frame : NULL;
    StoredFrame *stored = &history->frames[history->count++ % HISTORY_FRAMES];
    frame_capture(&stored->frame, world, report, before);
    FOR_EACH_BODY (body, &stored->frame.present) stored->bodies[body] = world->bodies[body];
    forget_coded_frames(&history->coded_frames);
    for (int i = 0; i < CODED_BODY_AGES; i++) history->coded_sets[i] = (BodySet){0};
}

int32_t history_age_of(const History *history, Tick tick) {
    if (history->count == 0) return -1;
    int32_t ticks = tick_diff(history_at(history, 0)->frame.tick, tick);
    int32_t age = ticks / history->cadence.interval_ticks;
    bool kept = ticks >= 0 && age < HISTORY_FRAMES && (uint64_t)age < history->count;
    return kept && ticks % history->cadence.interval_ticks == 0 ? age : -1;
}

const Stream *history_coded_frame(History *history, uint32_t protocol, int32_t age) {
    CodedFrames *coded = &history->coded_frames;
    uint64_t *ages = &coded->ages[protocol - PROTOCOL_MIN];
    Stream *stream = &coded->streams[protocol - PROTOCOL_MIN][age];
    if (*ages >> age & 1) return stream;
    if (sizeof coded->bytes - coded->size < FRAME_MAX_BYTES) forget_coded_frames(coded);
    *ages |= UINT64_C(1) << age;
    *stream =
        stream_versioned(stream_writer(coded->bytes + coded->size, FRAME_MAX_BYTES), protocol);
    const Frame *baseline = age > 0 ? &history_at(history, age)->frame : NULL;
    frame_write(stream, &history_at(history, 0)->frame, baseline, age, history->cadence);
    coded->size += stream_size(stream);
    return stream;
}

const Stream *history_coded_body(History *history, uint32_t protocol, int32_t age, int32_t body,
                                 const Upcoming *upcoming) {
    BodySet *coded_set = &history->coded_sets[age % CODED_BODY_AGES];
    CodedBody *coded = &history->coded_bodies[age % CODED_BODY_AGES][body];
    if (body_set_has(coded_set, body) && coded->age == age && coded->stream.version == protocol)
        return &coded->stream;
    body_set_add(coded_set, body);
    coded->age = age;
    coded->stream = stream_versioned(stream_writer(coded->bytes, sizeof coded->bytes), protocol);

    const StoredFrame *newest = history_at(history, 0);
    BodySet with_baseline = {0};
    if (age > 0) body_set_add(&with_baseline, body);
    ExactContext context = {
        .frame = &newest->frame,
        .baseline = {&with_baseline, history_at(history, age)->bodies},
        .ticks_since_baseline = age * history->cadence.interval_ticks,
        .tuning = &history->tuning,
    };
    exact_write_body(&coded->stream, &context, body, &newest->bodies[body], upcoming);
    return &coded->stream;
}
