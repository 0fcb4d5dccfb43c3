#include "wire/exact.h"

#include "sim/body_fields.h"

/* Most tuned speeds are whole eighths of a pixel, and so are their sums. */
enum { EIGHTH = FIXED_ONE / 8, EIGHTH_BITS = 2, FINE_BITS = 7, MAX_SPEED = PX(128) };
_Static_assert(1 << FINE_BITS == LOOK_UNIT, "the fine bits complete a look's position");

static inline int32_t expected_value(const BodyField *field, int32_t baseline, bool grounded,
                                     int32_t ticks) {
    switch (field->trend) {
    case TREND_COUNTS_DOWN_IN_AIR: return grounded ? baseline : int_max(baseline - ticks, 0);
    case TREND_COUNTS_DOWN: return int_max(baseline - ticks, 0);
    case TREND_COUNTS_UP: return baseline == 0 ? 0 : int_min(baseline + ticks, field->max);
    default: return baseline;
    }
}

/* What each field would be, had it followed its trend since the baseline. */
#define EXPECTED_VALUE(type, name, ...)                                                            \
    expected_value(&BODY_FIELDS[BODY_FIELD_##name], baseline->name, grounded, ticks),
static BodyValues expected_values(const Body *baseline, bool grounded, int32_t ticks) {
    return (BodyValues){{BODY_TABLE(BODY_SKIP_ROW, EXPECTED_VALUE)}};
}

/* The look already gives the position to half a pixel. This codes the bits below that, as their
 * change since the baseline. */
static Fixed code_position(Stream *stream, Fixed position, Fixed baseline, int32_t look) {
    uint32_t change = ((uint32_t)position - (uint32_t)baseline) % LOOK_UNIT;
    if (!stream_flag(stream, change != 0))
        change = 0;
    else if (stream_flag(stream, change % EIGHTH != 0))
        change = stream_bits(stream, change, FINE_BITS);
    else
        change = stream_bits(stream, change / EIGHTH, EIGHTH_BITS) * EIGHTH;
    Fixed lowest = look * LOOK_UNIT - LOOK_UNIT / 2;
    Fixed above = (Fixed)(((uint32_t)baseline + change - (uint32_t)lowest) % LOOK_UNIT);
    return stream_check(stream, lowest + above, -BODY_MAX_COORDINATE, BODY_MAX_COORDINATE);
}

static Fixed code_speed(Stream *stream, Fixed speed, Fixed expected) {
    Fixed change = speed - expected;
    if (!stream_flag(stream, change != 0)) return expected;
    bool fine = stream_flag(stream, change % EIGHTH != 0);
    bool negative = stream_flag(stream, change < 0);
    Fixed unit = fine ? 1 : EIGHTH;
    int32_t units = stream_golomb(stream, int_abs(change) / unit - 1, fine ? 7 : 3, 2 * MAX_SPEED);
    change = (units + 1) * unit;
    return stream_check(stream, expected + (negative ? -change : change), -MAX_SPEED, MAX_SPEED);
}

static Fixed expected_vy(const Body *baseline, bool grounded, const ExactContext *context) {
    int64_t vy = baseline->vy + (int64_t)context->tuning->gravity * context->ticks_since_baseline;
    return grounded ? 0 : vy < context->tuning->max_speed ? (Fixed)vy : context->tuning->max_speed;
}

Input input_code(Stream *stream, Input input) {
    uint32_t move = stream_bits(stream, (uint32_t)(input.move + MOVE_FULL), 4);
    input.move = (int8_t)(stream_check(stream, move, 0, 2 * MOVE_FULL) - MOVE_FULL);
    input.buttons = (uint8_t)stream_bits(stream, input.buttons, 4);
    return input;
}

/* One flag says whether any field left its trend, and only then does each have a flag of its own.
 * `surprising` sets the first flag regardless. Returns that flag. */
static bool code_version_1_fields(Stream *stream, BodyValues *values, const BodyValues *expected,
                                  bool surprising) {
    for (int i = 0; i < BODY_FIELD_COUNT_V1; i++) surprising |= values->of[i] != expected->of[i];
    surprising = stream_flag(stream, surprising);
    for (int i = 0; i < BODY_FIELD_COUNT_V1; i++) {
        bool differs = surprising && stream_flag(stream, values->of[i] != expected->of[i]);
        values->of[i] =
            differs ? stream_golomb(stream, values->of[i], 1, BODY_FIELDS[i].max) : expected->of[i];
    }
    return surprising;
}

/* One flag says whether any later field left its trend, and only then is each coded, as its
 * difference from the trend. Rules that have no such field do not have the flag either. */
static void code_later_fields(Stream *stream, BodyValues *values, const BodyValues *expected,
                              int32_t rules_version) {
    int end = BODY_FIELD_COUNT_V1;
    bool surprising = false;
    for (; end < BODY_FIELD_COUNT && BODY_FIELDS[end].rules_version <= rules_version; end++)
        surprising |= values->of[end] != expected->of[end];
    if (end > BODY_FIELD_COUNT_V1) surprising = stream_flag(stream, surprising);
    for (int i = BODY_FIELD_COUNT_V1; i < end; i++) {
        int64_t value = expected->of[i];
        if (surprising) value += stream_residual(stream, values->of[i] - expected->of[i], 1);
        values->of[i] = stream_check(stream, value, BODY_FIELDS[i].min, BODY_FIELDS[i].max);
    }
}

static void code_fields(Stream *stream, const ExactContext *context, Body *body,
                        const Body *baseline) {
    BodyValues values = body_values(body);
    BodyValues expected = expected_values(baseline, body->grounded, context->ticks_since_baseline);
    Fixed carried = baseline->carried_speed;
    if (code_version_1_fields(stream, &values, &expected, body->carried_speed != carried))
        carried = code_speed(stream, body->carried_speed, carried);
    body->carried_speed = carried;
    code_later_fields(stream, &values, &expected, RULES_VERSION - context->rules_versions_back);
    body_assign_values(body, &values);
}

static Body code_body(Stream *stream, const ExactContext *context, int32_t index, Body body) {
    static const Body AT_REST;
    const Look *look = &context->frame->looks[index];
    bool has_baseline = body_set_has(context->baseline.set, index);
    const Body *baseline = has_baseline ? &context->baseline.bodies[index] : &AT_REST;
    body.present = true;
    body.is_slime = look->is_slime;
    body.faces_left = look->faces_left;
    body.grounded = look->grounded;
    body.x = code_position(stream, body.x, baseline->x, look->x);
    body.y = code_position(stream, body.y, baseline->y, look->y);
    body.vx = code_speed(stream, body.vx, baseline->vx);
    body.vy = code_speed(stream, body.vy,
                         has_baseline ? expected_vy(baseline, body.grounded, context) : 0);
    bool input_changed = stream_flag(stream, !input_equal(body.held, baseline->held));
    body.held = input_changed ? input_code(stream, body.held) : baseline->held;
    code_fields(stream, context, &body, baseline);
    return body;
}

/* Only the ticks at which the input changes are sent, as a client repeats the last input anyway. */
static Upcoming code_upcoming(Stream *stream, const Upcoming *known, Input held) {
    Upcoming coded = {0};
    while (coded.count < UPCOMING_MAX_TICKS) {
        int32_t at = coded.count;
        while (at < known->count && input_equal(known->inputs[at], held)) at++;
        if (!stream_flag(stream, at < known->count)) break;
        int32_t unchanged =
            stream_golomb(stream, at - coded.count, 1, UPCOMING_MAX_TICKS - 1 - coded.count);
        while (unchanged-- > 0) coded.inputs[coded.count++] = held;
        held = input_code(stream, known->inputs[coded.count]);
        coded.inputs[coded.count++] = held;
    }
    return coded;
}

void exact_write_body(Stream *stream, const ExactContext *context, int32_t index, const Body *body,
                      const Upcoming *upcoming) {
    code_body(stream, context, index, *body);
    code_upcoming(stream, upcoming, body->held);
}

void exact_read(Stream *stream, const ExactContext *context, BodySet *set, Body *bodies,
                Upcoming *upcoming) {
    *set = body_set_code(stream, &(BodySet){0}, context->baseline.set);
    int32_t count = 0;
    FOR_EACH_BODY (index, set) {
        if (++count > EXACT_MAX_BODIES || !frame_look(context->frame, index)) stream->failed = true;
        if (stream->failed) return;
        bodies[index] = code_body(stream, context, index, (Body){0});
        upcoming[index] = code_upcoming(stream, &(Upcoming){0}, bodies[index].held);
    }
}
