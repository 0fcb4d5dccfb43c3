#include "wire/frame_delta.h"

#include "wire/look_delta.h"

enum { FLOW_BITS = 2 };
_Static_assert(FLOW_COUNT == 1 << FLOW_BITS, "every coded flow is a real one");

/* Reading fills `to`, and writing takes `from`; the other is NULL. */
static void code_frame(Stream *stream, const Frame *from, Frame *to, const Frame *baseline,
                       int32_t age, Cadence cadence) {
    static const BodySet NOBODY;
    Flow flow = (Flow)stream_bits(stream, from ? from->flow : FLOW_RUNNING, FLOW_BITS);
    int32_t crumbled =
        stream_golomb(stream, from ? from->crumbled_columns : 0, 0, TILEMAP_MAX_SIDE);
    BodySet present = body_set_code(stream, from ? &from->present : &NOBODY,
                                    baseline ? &baseline->present : &NOBODY);
    FOR_EACH_BODY (body, &present) {
        Look look = look_code(stream, from ? from->looks[body] : (Look){0},
                              frame_look(baseline, body), age, cadence);
        if (to) to->looks[body] = look;
    }
    if (!to) return;
    to->flow = flow;
    to->crumbled_columns = crumbled;
    to->present = present;
}

Flow frame_read_flow(Stream *stream) {
    return (Flow)stream_bits(stream, FLOW_RUNNING, FLOW_BITS);
}

void frame_write(Stream *stream, const Frame *frame, const Frame *baseline, int32_t baseline_age,
                 Cadence cadence) {
    code_frame(stream, frame, NULL, baseline, baseline_age, cadence);
}

void frame_read(Stream *stream, Frame *frame, const Frame *baseline, int32_t baseline_age,
                Cadence cadence) {
    code_frame(stream, NULL, frame, baseline, baseline_age, cadence);
}
