/* Nearly all of a body's state follows from its baseline and from the keys that were pressed since.
 * So protocol 2 sends the changes of input, both sides play them by dead reckoning, and the look
 * tells what that cannot know, such as a landing. What is left is mostly the work of other bodies.
 */
#include "wire/exact.h"

#include "sim/body_fields.h"
#include "sim/dead_reckoning.h"
#include "wire/exact_v1.h"

#include <string.h>

typedef enum { CHANGE_TURN, CHANGE_JUMP, CHANGE_MOVE, CHANGE_ANY } InputChange;
enum { INPUT_CHANGE_BITS = 2, MOVE_BITS = 4, WAIT_ORDER = 1, FIELD_GAP_ORDER = 2 };

static InputChange change_between(Input old, Input input) {
    if (input.buttons == old.buttons) return input.move == -old.move ? CHANGE_TURN : CHANGE_MOVE;
    bool only_jump = input.move == old.move && (input.buttons ^ old.buttons) == BUTTON_JUMP;
    return only_jump ? CHANGE_JUMP : CHANGE_ANY;
}

static Input code_input_change(Stream *stream, Input input, Input old) {
    switch (stream_bits(stream, change_between(old, input), INPUT_CHANGE_BITS)) {
    case CHANGE_TURN: return (Input){(int8_t)-old.move, old.buttons};
    case CHANGE_JUMP: return (Input){old.move, old.buttons ^ BUTTON_JUMP};
    case CHANGE_MOVE: {
        uint32_t move = stream_bits(stream, (uint32_t)(input.move + MOVE_FULL), MOVE_BITS);
        return (Input){(int8_t)(stream_check(stream, move, 0, 2 * MOVE_FULL) - MOVE_FULL),
                       old.buttons};
    }
    default: return input_code(stream, input);
    }
}

/* Codes the inputs of up to `limit` ticks that follow `held`, by the ticks at which they change. A
 * writer has `count` of them. Returns how many there are up to the last change. */
static int32_t code_inputs(Stream *stream, Input *inputs, int32_t count, int32_t limit,
                           Input held) {
    int32_t done = 0;
    while (done < limit) {
        int32_t at = done;
        while (at < count && input_equal(inputs[at], held)) at++;
        if (!stream_flag(stream, at < count)) break;
        at = done + stream_golomb(stream, at - done, WAIT_ORDER, limit - 1 - done);
        while (done < at) inputs[done++] = held;
        held = code_input_change(stream, inputs[at], held);
        inputs[done++] = held;
    }
    return done;
}

/* Codes the inputs since the baseline, and returns where they lead. */
static Body reckon(Stream *stream, const ExactContext *context, const Body *baseline,
                   const ExactSource *source) {
    int32_t ticks = context->ticks_since_baseline;
    Input inputs[EXACT_MAX_RECKONED_TICKS] = {0};
    if (source) {
        Tick first = tick_add(context->frame->tick, 1 - ticks);
        for (int32_t i = 0; i < ticks - 1; i++)
            inputs[i] = source->played[tick_add(first, i) % EXACT_MAX_RECKONED_TICKS];
        inputs[ticks - 1] = source->body->held;
    }
    int32_t done = code_inputs(stream, inputs, source ? ticks : 0, ticks, baseline->held);
    Input held = done > 0 ? inputs[done - 1] : baseline->held;
    while (done < ticks) inputs[done++] = held;
    Body guess = dead_reckon(*baseline, inputs, ticks, context->tuning, context->frame->flow);
    guess.held = held;
    return guess;
}

/* Codes the input of a body that has no baseline, and returns what its look suggests. */
static Body guess_from_look(Stream *stream, const Look *look, const Tuning *tuning, Input held) {
    int32_t heading = look->step_x == 0 ? 0 : look->faces_left ? -1 : 1;
    Body guess = {.vx = heading * tuning->walk_speed,
                  .held.move = (int8_t)(heading * MOVE_FULL),
                  .dashes_taken = (uint8_t)int_max(look->stagger - 1, 0),
                  .life = look->life};
    if (stream_flag(stream, !input_equal(held, guess.held)))
        guess.held = code_input_change(stream, held, guess.held);
    return guess;
}

static bool rounds_to(Fixed position, int32_t look) {
    int64_t above = (int64_t)position - (int64_t)look * LOOK_UNIT + LOOK_UNIT / 2;
    return above >= 0 && above < LOOK_UNIT;
}

/* Puts right what the look shows dead reckoning to have missed: a floor, a wall or another body. */
static void correct_by_look(Body *guess, const Look *look, const Body *baseline,
                            const ExactContext *context) {
    guess->present = true;
    guess->is_slime = look->is_slime;
    guess->faces_left = look->faces_left;
    guess->grounded = look->grounded;
    if (look->grounded) {
        guess->vy = 0;
        guess->air_jumps_used = guess->air_dashes_used = 0;
        guess->coyote_ticks = (uint16_t)context->tuning->coyote_ticks;
    }
    if (!rounds_to(guess->y, look->y)) guess->y = 0;
    guess->corner_ticks = 0;
    if (!baseline || !rounds_to(baseline->x, look->x)) return;
    if (!rounds_to(guess->x, look->x)) guess->x = baseline->x;
    if (baseline->corner_ticks == 0) return;
    guess->vx = 0;
    guess->corner_ticks =
        (uint16_t)int_min(baseline->corner_ticks + context->ticks_since_baseline, UINT16_MAX);
}

/* Names each field that differs from the guess, and then gives its value. */
static void code_fields(Stream *stream, BodyValues *values, const BodyValues *guess) {
    BodyValues coded = *guess;
    for (int32_t from = 0; from < BODY_FIELD_COUNT;) {
        int32_t at = from;
        while (at < BODY_FIELD_COUNT && values->of[at] == guess->of[at]) at++;
        if (!stream_flag(stream, at < BODY_FIELD_COUNT)) break;
        at = from + stream_golomb(stream, at - from, FIELD_GAP_ORDER, BODY_FIELD_COUNT - 1 - from);
        const BodyField *field = &BODY_FIELDS[at];
        coded.of[at] = field->min + stream_golomb(stream, values->of[at] - field->min, 1,
                                                  field->max - field->min);
        from = at + 1;
    }
    *values = coded;
}

static Body code_against(Stream *stream, Body body, Body guess, const Look *look) {
    guess.x = position_code(stream, body.x, guess.x, look->x);
    BodyValues values = body_values(&body), guessed = body_values(&guess);
    bool differs = ((uint32_t)body.y - (uint32_t)guess.y) % LOOK_UNIT != 0 || body.vx != guess.vx ||
                   body.vy != guess.vy || body.carried_speed != guess.carried_speed ||
                   memcmp(&values, &guessed, sizeof values) != 0;
    if (!stream_flag(stream, differs)) {
        guess.y = position_within(stream, guess.y, look->y);
        return guess;
    }
    guess.y = position_code(stream, body.y, guess.y, look->y);
    guess.vx = speed_code(stream, body.vx, guess.vx);
    guess.vy = speed_code(stream, body.vy, guess.vy);
    guess.carried_speed = speed_code(stream, body.carried_speed, guess.carried_speed);
    code_fields(stream, &values, &guessed);
    body_assign_values(&guess, &values);
    return guess;
}

/* A reader has no `source`. Both get the body back, and `upcoming` as it was coded. */
static Body code_body(Stream *stream, const ExactContext *context, int32_t index,
                      const ExactSource *source, Upcoming *upcoming) {
    Body body = source ? *source->body : (Body){0};
    *upcoming = source ? *source->upcoming : (Upcoming){0};
    if (stream->version < 2) {
        body = exact_v1_code_body(stream, context, index, body);
        *upcoming = exact_v1_code_upcoming(stream, upcoming, body.held);
        return body;
    }
    const Look *look = &context->frame->looks[index];
    bool has_baseline = body_set_has(context->baseline.set, index) &&
                        context->ticks_since_baseline <= EXACT_MAX_RECKONED_TICKS;
    const Body *baseline = has_baseline ? &context->baseline.bodies[index] : NULL;
    Body guess = baseline ? reckon(stream, context, baseline, source)
                          : guess_from_look(stream, look, context->tuning, body.held);
    correct_by_look(&guess, look, baseline, context);
    body = code_against(stream, body, guess, look);
    upcoming->count =
        code_inputs(stream, upcoming->inputs, upcoming->count, UPCOMING_MAX_TICKS, body.held);
    return body;
}

void exact_write_body(Stream *stream, const ExactContext *context, int32_t index,
                      ExactSource source) {
    Upcoming coded;
    code_body(stream, context, index, &source, &coded);
}

void exact_read(Stream *stream, const ExactContext *context, BodySet *set, Body *bodies,
                Upcoming *upcoming) {
    *set = body_set_code(stream, &(BodySet){0}, context->baseline.set);
    int32_t count = 0;
    FOR_EACH_BODY (index, set) {
        if (++count > EXACT_MAX_BODIES || !frame_look(context->frame, index)) stream->failed = true;
        if (stream->failed) return;
        bodies[index] = code_body(stream, context, index, NULL, &upcoming[index]);
    }
}
