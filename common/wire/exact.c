#include "wire/exact.h"

#include <stddef.h>
#include <string.h>

/* Most tuned speeds are whole eighths of a pixel, and so are their sums. */
enum { EIGHTH = FIXED_ONE / 8, EIGHTH_BITS = 2, FINE_BITS = 7, MAX_SPEED = PX(128) };
_Static_assert(1 << FINE_BITS == LOOK_UNIT, "the fine bits complete a look's position");

typedef enum { STAYS, COUNTS_DOWN, COUNTS_DOWN_IN_AIR, COUNTS_UP_UNLESS_ZERO } Trend;

typedef struct {
    size_t offset, size;
    Trend trend;
    int32_t max;
} Counter;

#define COUNTER(field, trend, max)                                                                 \
    { offsetof(Body, field), sizeof((Body *)NULL)->field, trend, max }

static const Counter COUNTERS[] = {
    COUNTER(action, STAYS, ACTION_COUNT - 1),
    COUNTER(action_ticks, COUNTS_DOWN, UINT16_MAX),
    COUNTER(cooldown_ticks, COUNTS_DOWN, UINT16_MAX),
    COUNTER(coyote_ticks, COUNTS_DOWN_IN_AIR, UINT16_MAX),
    COUNTER(jump_buffer_ticks, COUNTS_DOWN, UINT16_MAX),
    COUNTER(shield_ticks, COUNTS_DOWN, UINT16_MAX),
    COUNTER(corner_ticks, COUNTS_UP_UNLESS_ZERO, UINT16_MAX),
    COUNTER(air_jumps_used, STAYS, UINT8_MAX),
    COUNTER(dashes_taken, STAYS, UINT8_MAX),
    COUNTER(life, STAYS, UINT8_MAX),
};
enum { COUNTER_COUNT = sizeof COUNTERS / sizeof *COUNTERS };
_Static_assert(sizeof(Body) == 48,
               "a new field of Body must be coded here, under a new RULES_VERSION");

static int32_t counter_get(const Body *body, const Counter *counter) {
    const uint8_t *at = (const uint8_t *)body + counter->offset;
    if (counter->size == 1) return *at;
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static void counter_set(Body *body, const Counter *counter, int32_t value) {
    uint8_t *at = (uint8_t *)body + counter->offset;
    uint16_t wide = (uint16_t)value;
    if (counter->size == 1)
        *at = (uint8_t)value;
    else
        memcpy(at, &wide, sizeof wide);
}

static int32_t expected_count(const Body *baseline, const Counter *counter, bool grounded,
                              int32_t ticks) {
    int32_t value = counter_get(baseline, counter);
    switch (counter->trend) {
    case COUNTS_DOWN_IN_AIR: return grounded ? value : int_max(value - ticks, 0);
    case COUNTS_DOWN: return int_max(value - ticks, 0);
    case COUNTS_UP_UNLESS_ZERO: return value == 0 ? 0 : int_min(value + ticks, counter->max);
    default: return value;
    }
}

/* The look has the position to half a pixel, so only the rest is coded, as a change. */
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

static void code_counters(Stream *stream, Body *body, const Body *baseline, int32_t ticks) {
    int32_t expected[COUNTER_COUNT];
    bool surprising = body->carried_speed != baseline->carried_speed;
    for (int i = 0; i < COUNTER_COUNT; i++) {
        expected[i] = expected_count(baseline, &COUNTERS[i], body->grounded, ticks);
        surprising |= counter_get(body, &COUNTERS[i]) != expected[i];
    }
    surprising = stream_flag(stream, surprising);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        int32_t value = counter_get(body, &COUNTERS[i]);
        bool differs = surprising && stream_flag(stream, value != expected[i]);
        value = differs ? stream_golomb(stream, value, 1, COUNTERS[i].max) : expected[i];
        counter_set(body, &COUNTERS[i], value);
    }
    body->carried_speed = surprising
                              ? code_speed(stream, body->carried_speed, baseline->carried_speed)
                              : baseline->carried_speed;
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
    code_counters(stream, &body, baseline, context->ticks_since_baseline);
    return body;
}

/* Only changes are sent: a client that knows no better repeats the last input anyway. */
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
