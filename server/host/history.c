#include "host/history.h"

void history_reset(History *history, Cadence cadence) {
    history->cadence = cadence;
    history->count = 0;
}

const Moment *history_at(const History *history, int32_t age) {
    return &history->moments[(history->count - 1 - (uint64_t)age) % HISTORY_FRAMES];
}

void history_capture(History *history, const World *world, const StepReport *report) {
    const Frame *before = history->count > 0 ? &history_at(history, 0)->frame : NULL;
    Moment *moment = &history->moments[history->count++ % HISTORY_FRAMES];
    frame_capture(&moment->frame, world, report, before);
    FOR_EACH_BODY (body, &moment->frame.present) moment->bodies[body] = world->bodies[body];
    history->coded_ages = 0;
}

int32_t history_age_of(const History *history, Tick tick) {
    if (history->count == 0) return -1;
    int32_t ticks = tick_diff(history_at(history, 0)->frame.tick, tick);
    int32_t age = ticks / history->cadence.interval_ticks;
    bool kept = ticks >= 0 && age < HISTORY_FRAMES && (uint64_t)age < history->count;
    return kept && ticks % history->cadence.interval_ticks == 0 ? age : -1;
}

const Stream *history_coded(History *history, int32_t age) {
    Stream *stream = &history->coded[age];
    if (history->coded_ages >> age & 1) return stream;
    history->coded_ages |= UINT64_C(1) << age;
    *stream = stream_writer(history->coded_bytes[age], FRAME_MAX_BYTES);
    const Frame *base = age > 0 ? &history_at(history, age)->frame : NULL;
    frame_write(stream, &history_at(history, 0)->frame, base, age, history->cadence);
    return stream;
}
