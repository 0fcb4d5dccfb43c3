/* Writer and reader both extrapolate each look from the baseline: the body keeps its step in x, and
 * gains the cadence's fall in y while it is in the air. A body that did just that costs one bit.
 * Any other sends how its step differs from the guess, and then how its place differs from where
 * that step leads. A difference from the baseline's place alone would charge every walking or
 * falling body in every frame, and the more the older the baseline.
 *
 * The guesses use only integers that both sides hold, and one function serves both directions. If
 * the two ever guessed differently, the error would pass from baseline to baseline unnoticed. So
 * the guesses are part of the protocol and of the replay format, and do not use the rules. */
#include "wire/frame_delta.h"

#include "wire/stand_in.h"

enum {
    POSE_BITS_V1 = 3,
    POSE_BITS = 4,
    FLOW_BITS = 2,
    STAGGER_BITS = 3,
    STEP_ORDER = 1,
    DRIFT_ORDER = 2,
    PLACE_ORDER = 9
};
_Static_assert(POSE_COUNT <= 1 << POSE_BITS, "every pose can be coded");
_Static_assert(STAGGER_METER_HITS + 2 == 1 << STAGGER_BITS, "every coded stagger is a real one");
_Static_assert(FLOW_COUNT == 1 << FLOW_BITS, "every coded flow is a real one");

/* The time since the baseline, and what gravity does in each frame of it. */
typedef struct {
    int32_t frames; /* the baseline age */
    int32_t fall;   /* as in Cadence */
} Elapsed;

static bool same_state(const Look *a, const Look *b) {
    return a->pose == b->pose && a->life == b->life && a->grounded == b->grounded &&
           a->faces_left == b->faces_left && a->shielded == b->shielded &&
           a->is_slime == b->is_slime;
}

/* A pose that a later version adds reads as POSE_FREE. */
static uint8_t code_pose(Stream *stream, uint32_t pose) {
    if (pose >> POSE_BITS_V1) pose = stand_in_for(STAND_INS, WIRE_POSE, pose, stream->version);
    pose = stream_bits(stream, pose, stream->version >= 2 ? POSE_BITS : POSE_BITS_V1);
    return (uint8_t)(pose < POSE_COUNT ? pose : POSE_FREE);
}

static void code_common_state(Stream *stream, Look *look) {
    look->grounded = stream_flag(stream, look->grounded);
    look->faces_left = stream_flag(stream, look->faces_left);
    look->pose = code_pose(stream, look->pose);
}

static int16_t code_step(Stream *stream, int16_t step, int32_t expected) {
    int32_t residual = stream_residual(stream, step - expected, STEP_ORDER);
    return (int16_t)stream_check(stream, (int64_t)expected + residual, INT16_MIN, INT16_MAX);
}

static int32_t checked_place(Stream *stream, int64_t place) {
    return stream_check(stream, place, -LOOK_MAX_COORDINATE, LOOK_MAX_COORDINATE);
}

static void code_whole_look(Stream *stream, Look *look) {
    code_common_state(stream, look);
    look->shielded = stream_flag(stream, look->shielded);
    look->is_slime = stream_flag(stream, look->is_slime);
    look->life = (uint8_t)stream_bits(stream, look->life, LOOK_LIFE_BITS);
    if (stream->version >= 2)
        look->stagger = (uint8_t)stream_bits(stream, look->stagger, STAGGER_BITS);
    look->x = checked_place(stream, stream_residual(stream, look->x, PLACE_ORDER));
    look->y = checked_place(stream, stream_residual(stream, look->y, PLACE_ORDER));
    look->step_x = code_step(stream, look->step_x, 0);
    look->step_y = code_step(stream, look->step_y, 0);
}

static int32_t expected_step_y(const Look *baseline, bool grounded, Elapsed elapsed) {
    return grounded
               ? 0
               : int_clamp(baseline->step_y + elapsed.fall * elapsed.frames, INT16_MIN, INT16_MAX);
}

/* Where a body is if its step changed evenly from the baseline's to `step`. At a baseline age of 1
 * this is exact, so code_place sends nothing. */
static int32_t expected_place(int32_t baseline_place, int32_t baseline_step, int32_t step,
                              Elapsed elapsed) {
    return baseline_place + baseline_step * elapsed.frames +
           (step - baseline_step) * (elapsed.frames + 1) / 2;
}

static int32_t code_place(Stream *stream, int32_t place, int32_t expected, Elapsed elapsed) {
    int32_t drift =
        elapsed.frames == 1 ? 0 : stream_residual(stream, place - expected, DRIFT_ORDER);
    return checked_place(stream, (int64_t)expected + drift);
}

static bool is_where_its_steps_lead(const Look *look, const Look *baseline, Elapsed elapsed) {
    return look->x == expected_place(baseline->x, baseline->step_x, look->step_x, elapsed) &&
           look->y == expected_place(baseline->y, baseline->step_y, look->step_y, elapsed);
}

static Look extrapolate(Stream *stream, const Look *baseline, Elapsed elapsed) {
    Look look = *baseline;
    look.step_y = (int16_t)expected_step_y(baseline, baseline->grounded, elapsed);
    look.x =
        checked_place(stream, expected_place(baseline->x, baseline->step_x, look.step_x, elapsed));
    look.y =
        checked_place(stream, expected_place(baseline->y, baseline->step_y, look.step_y, elapsed));
    return look;
}

static Look code_look(Stream *stream, Look look, const Look *baseline, Elapsed elapsed) {
    if (!baseline) {
        code_whole_look(stream, &look);
        return look;
    }
    bool on_course = is_where_its_steps_lead(&look, baseline, elapsed);
    bool was_hit = stream->version >= 2 && look.stagger != baseline->stagger;
    bool steady = on_course && !was_hit && same_state(&look, baseline) &&
                  look.step_x == baseline->step_x &&
                  look.step_y == expected_step_y(baseline, baseline->grounded, elapsed);
    if (!stream_flag(stream, !steady)) return extrapolate(stream, baseline, elapsed);

    /* A change that the short form cannot hold, such as a respawn or a hit, sends the look whole.
     */
    bool afresh = was_hit || look.life != baseline->life || look.shielded != baseline->shielded ||
                  look.is_slime != baseline->is_slime || (elapsed.frames == 1 && !on_course);
    Look result = *baseline;
    if (stream_flag(stream, afresh || !same_state(&look, baseline))) {
        if (stream_flag(stream, afresh)) {
            code_whole_look(stream, &look);
            return look;
        }
        code_common_state(stream, &look);
        result.grounded = look.grounded;
        result.faces_left = look.faces_left;
        result.pose = look.pose;
    }
    result.step_x = code_step(stream, look.step_x, baseline->step_x);
    result.step_y =
        code_step(stream, look.step_y, expected_step_y(baseline, result.grounded, elapsed));
    int32_t x = expected_place(baseline->x, baseline->step_x, result.step_x, elapsed);
    int32_t y = expected_place(baseline->y, baseline->step_y, result.step_y, elapsed);
    result.x = code_place(stream, look.x, x, elapsed);
    result.y = code_place(stream, look.y, y, elapsed);
    return result;
}

/* Reading fills `to`, and writing takes `from`; the other is NULL. */
static void code_frame(Stream *stream, const Frame *from, Frame *to, const Frame *baseline,
                       Elapsed elapsed) {
    static const BodySet NOBODY;
    Flow flow = (Flow)stream_bits(stream, from ? from->flow : FLOW_RUNNING, FLOW_BITS);
    int32_t crumbled =
        stream_golomb(stream, from ? from->crumbled_columns : 0, 0, TILEMAP_MAX_SIDE);
    BodySet present = body_set_code(stream, from ? &from->present : &NOBODY,
                                    baseline ? &baseline->present : &NOBODY);
    FOR_EACH_BODY (body, &present) {
        Look look = code_look(stream, from ? from->looks[body] : (Look){0},
                              frame_look(baseline, body), elapsed);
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
    code_frame(stream, frame, NULL, baseline, (Elapsed){baseline_age, cadence.fall});
}

void frame_read(Stream *stream, Frame *frame, const Frame *baseline, int32_t baseline_age,
                Cadence cadence) {
    code_frame(stream, NULL, frame, baseline, (Elapsed){baseline_age, cadence.fall});
}
