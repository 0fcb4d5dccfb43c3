#include "wire/frame_delta.h"

#include "wire/look_delta.h"

enum { FLOW_BITS = 2 };
_Static_assert(FLOW_COUNT == 1 << FLOW_BITS, "every coded flow is a real one");

static const BodySet NOBODY;

Flow frame_read_flow(Stream *stream) {
    return (Flow)stream_bits(stream, FLOW_RUNNING, FLOW_BITS);
}

void frame_write_outline(Stream *stream, const Frame *frame, const BodySet *baseline) {
    stream_bits(stream, frame->flow, FLOW_BITS);
    stream_golomb(stream, frame->crumbled_columns, 0, TILEMAP_MAX_SIDE);
    body_set_code(stream, &frame->present, baseline);
}

void frame_read_outline(Stream *stream, Frame *frame, const BodySet *baseline) {
    frame->flow = frame_read_flow(stream);
    frame->crumbled_columns = stream_golomb(stream, 0, 0, TILEMAP_MAX_SIDE);
    frame->present = body_set_code(stream, &NOBODY, baseline);
}

void frame_write(Stream *stream, const Frame *frame, const Frame *baseline, int32_t baseline_age,
                 Cadence cadence) {
    frame_write_outline(stream, frame, baseline ? &baseline->present : &NOBODY);
    FOR_EACH_BODY (body, &frame->present)
        look_code(stream, frame->looks[body], frame_look(baseline, body), baseline_age, cadence);
}

void frame_read(Stream *stream, Frame *frame, const Frame *baseline, int32_t baseline_age,
                Cadence cadence) {
    frame_read_outline(stream, frame, baseline ? &baseline->present : &NOBODY);
    FOR_EACH_BODY (body, &frame->present)
        frame->looks[body] =
            look_code(stream, (Look){0}, frame_look(baseline, body), baseline_age, cadence);
}
