#include "wire/exact_v1.h"

#include "sim/body_fields.h"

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

static Fixed expected_vy(const Body *baseline, bool grounded, const ExactContext *context) {
    int64_t vy = baseline->vy + (int64_t)context->tuning->gravity * context->ticks_since_baseline;
    return grounded ? 0 : vy < context->tuning->max_speed ? (Fixed)vy : context->tuning->max_speed;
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
        carried = speed_code(stream, body->carried_speed, carried);
    body->carried_speed = carried;
    code_later_fields(stream, &values, &expected, RULES_VERSION - context->rules_versions_back);
    body_assign_values(body, &values);
}

Body exact_v1_code_body(Stream *stream, const ExactContext *context, int32_t index, Body body) {
    static const Body AT_REST;
    const Look *look = &context->frame->looks[index];
    bool has_baseline = body_set_has(context->baseline.set, index);
    const Body *baseline = has_baseline ? &context->baseline.bodies[index] : &AT_REST;
    body.present = true;
    body.is_slime = look->is_slime;
    body.faces_left = look->faces_left;
    body.grounded = look->grounded;
    body.x = position_code(stream, body.x, baseline->x, look->x);
    body.y = position_code(stream, body.y, baseline->y, look->y);
    body.vx = speed_code(stream, body.vx, baseline->vx);
    body.vy = speed_code(stream, body.vy,
                         has_baseline ? expected_vy(baseline, body.grounded, context) : 0);
    bool input_changed = stream_flag(stream, !input_equal(body.held, baseline->held));
    body.held = input_changed ? input_code(stream, body.held) : baseline->held;
    code_fields(stream, context, &body, baseline);
    return body;
}

/* Only the ticks at which the input changes are sent, as a client repeats the last input anyway. */
Upcoming exact_v1_code_upcoming(Stream *stream, const Upcoming *known, Input held) {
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
