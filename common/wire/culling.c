#include "wire/culling.h"

#include "wire/look_delta.h"

enum { AREA_ORDER = 5 };

static int32_t code_edge(Stream *stream, int32_t edge) {
    return stream_check(stream, stream_residual(stream, edge, AREA_ORDER), -AREA_MAX_SIDE,
                        AREA_MAX_SIDE);
}

void area_code(Stream *stream, Area *area) {
    if (!stream_flag(stream, area->width > 0)) {
        *area = (Area){0};
        return;
    }
    area->left = code_edge(stream, area->left);
    area->top = code_edge(stream, area->top);
    area->width = 1 + stream_golomb(stream, area->width - 1, AREA_ORDER, AREA_MAX_SIDE - 1);
    area->height = 1 + stream_golomb(stream, area->height - 1, AREA_ORDER, AREA_MAX_SIDE - 1);
}

BodySet culling_sent_bodies(const Coverage *coverage, Tick tick, Cadence cadence) {
    _Static_assert(CULLING_PERIOD == 8, "the mask has a bit in each byte");
    uint64_t in_turn = UINT64_C(0x0101010101010101)
                       << tick / (Tick)cadence.interval_ticks % CULLING_PERIOD;
    BodySet sent;
    for (int i = 0; i < BODY_SET_WORDS; i++)
        sent.words[i] = coverage->on_stage.words[i] & (coverage->nearby.words[i] | in_turn);
    return sent;
}

void culling_write_outline(Stream *stream, const Frame *frame, const BodySet *nearby,
                           const Coverage *baseline) {
    frame_write_outline(stream, frame, &baseline->on_stage);
    body_set_code(stream, nearby, &baseline->nearby);
}

void culling_read(Stream *stream, Frame *frame, Coverage *coverage, CulledBaseline baseline,
                  Cadence cadence) {
    frame_read_outline(stream, frame, &baseline.coverage->on_stage);
    coverage->on_stage = frame->present;
    coverage->nearby = body_set_code(stream, &(BodySet){0}, &baseline.coverage->nearby);
    frame->present = culling_sent_bodies(coverage, frame->tick, cadence);
    FOR_EACH_BODY (body, &coverage->nearby)
        if (!body_set_has(&coverage->on_stage, body)) stream->failed = true;
    FOR_EACH_BODY (body, &frame->present) {
        bool was_near = body_set_has(&baseline.coverage->nearby, body);
        frame->looks[body] =
            look_code(stream, (Look){0}, was_near ? frame_look(baseline.frame, body) : NULL,
                      baseline.age, cadence);
    }
}
