/* Writer and reader both extrapolate the look from the baseline: the body keeps its step in x, or
 * since version 2 gathers speed as a walker does, and gains the cadence's fall in y while it is in
 * the air. Only how its step differs from that guess is sent, and then how its place differs from
 * where that step leads. A difference from the baseline's place alone would charge every walking or
 * falling body in every frame, and the more the older the baseline.
 *
 * The guesses use only integers that both sides hold, and one function serves both directions. If
 * the two ever guessed differently, the error would pass from baseline to baseline unnoticed. So
 * the guesses are part of the protocol and of the replay format, and do not use the rules. */
#include "wire/look_delta.h"

#include "wire/stand_in.h"

enum {
    POSE_BITS_V1 = 3,
    POSE_BITS = 4,
    STAGGER_BITS = 3,
    STEP_ORDER = 1,
    DRIFT_ORDER = 2,
    VERTICAL_ORDER = 3, /* a jump or a landing is a large surprise */
    PLACE_ORDER = 9
};
_Static_assert(POSE_COUNT <= 1 << POSE_BITS, "every pose can be coded");
_Static_assert(STAGGER_METER_HITS + 2 == 1 << STAGGER_BITS, "every coded stagger is a real one");

/* The time since the baseline, and what gravity does in each frame of it. */
typedef struct {
    int32_t frames; /* the baseline age */
    int32_t fall;   /* as in Cadence */
} Elapsed;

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

static bool same_state(const Look *a, const Look *b) {
    return a->pose == b->pose && a->life == b->life && a->grounded == b->grounded &&
           a->faces_left == b->faces_left && a->shielded == b->shielded &&
           a->is_slime == b->is_slime;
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

static Look code_version_1(Stream *stream, Look look, const Look *baseline, Elapsed elapsed) {
    bool on_course = is_where_its_steps_lead(&look, baseline, elapsed);
    bool steady = on_course && same_state(&look, baseline) && look.step_x == baseline->step_x &&
                  look.step_y == expected_step_y(baseline, baseline->grounded, elapsed);
    if (!stream_flag(stream, !steady)) return extrapolate(stream, baseline, elapsed);

    /* A change that the short form cannot hold, such as a respawn, sends the look whole. */
    bool afresh = look.life != baseline->life || look.shielded != baseline->shielded ||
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

/* What a look has done since the baseline, apart from moving sideways. */
typedef struct {
    bool turned, new_pose;
    bool vertical; /* it has landed, taken off, or otherwise left its course in y */
} Changes;

static int32_t facing_of(const Look *look) {
    return look->faces_left ? -1 : 1;
}

static bool gathers_speed(const Look *look, int32_t step_x, Cadence cadence) {
    bool walks = look->pose == POSE_FREE || look->pose == POSE_CROUCH || look->pose == POSE_WINDED;
    return walks && !look->is_slime && step_x != 0 && step_x * facing_of(look) < cadence.walk_step;
}

/* `state` has the new pose and facing. A turn is taken to come halfway, and to halve the step. */
static int32_t guess_step_x(const Look *state, const Look *baseline, int32_t age, Cadence cadence) {
    if (!gathers_speed(state, baseline->step_x, cadence)) return baseline->step_x;
    int32_t divisor = state->faces_left != baseline->faces_left ? 2 : 1;
    int32_t facing = facing_of(state);
    int32_t forward = facing * baseline->step_x / divisor + cadence.walk_gain * (age / divisor);
    return facing * int_min(forward, cadence.walk_step);
}

/* Whether the guess is so often right that one bit should say so. */
static bool is_calm(const Look *look, Cadence cadence) {
    return look->step_x == 0 ||
           (look->pose != POSE_PUSHING && !gathers_speed(look, look->step_x, cadence));
}

/* The step of a body on the ground is that of its landing, which is over. */
static int32_t guess_y(const Look *baseline, int32_t step_y, Elapsed elapsed) {
    return expected_place(baseline->y, baseline->grounded ? 0 : baseline->step_y, step_y, elapsed);
}

static Changes changes_of(const Look *look, const Look *baseline, Elapsed elapsed) {
    return (Changes){
        .turned = look->faces_left != baseline->faces_left,
        .new_pose = look->pose != baseline->pose,
        .vertical = look->grounded != baseline->grounded ||
                    look->step_y != expected_step_y(baseline, baseline->grounded, elapsed) ||
                    look->y != guess_y(baseline, look->step_y, elapsed),
    };
}

static bool has_any(Changes changes) {
    return changes.turned || changes.new_pose || changes.vertical;
}

/* Whether it has changed in a way that only a whole look can hold, such as a respawn or a hit. */
static bool must_be_whole(const Look *look, const Look *baseline, Elapsed elapsed) {
    return look->life != baseline->life || look->stagger != baseline->stagger ||
           look->shielded != baseline->shielded || look->is_slime != baseline->is_slime ||
           (elapsed.frames == 1 && !is_where_its_steps_lead(look, baseline, elapsed));
}

/* In a crowd, most changes of pose are between free and pushing. */
static uint8_t code_new_pose(Stream *stream, uint8_t pose, uint8_t old_pose) {
    uint8_t usual = old_pose == POSE_PUSHING ? POSE_FREE : POSE_PUSHING;
    return stream_flag(stream, pose != usual) ? code_pose(stream, pose) : usual;
}

/* Codes nothing unless `is_sent`, and the value is then the guess. */
static int64_t code_near(Stream *stream, bool is_sent, int32_t value, int32_t guess,
                         unsigned order) {
    return is_sent ? (int64_t)guess + stream_residual(stream, value - guess, order) : guess;
}

static int16_t checked_step(Stream *stream, int64_t step) {
    return (int16_t)stream_check(stream, step, INT16_MIN, INT16_MAX);
}

static Look code_version_2(Stream *stream, Look look, const Look *baseline, Elapsed elapsed,
                           Cadence cadence) {
    Changes changes = changes_of(&look, baseline, elapsed);
    bool whole = must_be_whole(&look, baseline, elapsed), is_old = elapsed.frames > 1;
    bool as_guessed = !whole && !has_any(changes) && look.step_x == baseline->step_x &&
                      look.x == baseline->x + baseline->step_x * elapsed.frames;
    bool sends_x = !is_calm(baseline, cadence) || stream_flag(stream, !as_guessed);

    Look result = *baseline;
    if (sends_x && stream_flag(stream, whole || has_any(changes))) {
        changes.turned = stream_flag(stream, changes.turned && !whole);
        changes.new_pose = stream_flag(stream, changes.new_pose && !whole);
        changes.vertical = stream_flag(stream, changes.vertical && !whole);
        if (!has_any(changes)) {
            code_whole_look(stream, &look);
            return look;
        }
        result.faces_left = baseline->faces_left != changes.turned;
        if (changes.new_pose) result.pose = code_new_pose(stream, look.pose, baseline->pose);
        if (changes.vertical) result.grounded = stream_flag(stream, look.grounded);
    } else {
        changes.vertical = false;
    }

    int32_t guess = guess_step_x(&result, baseline, elapsed.frames, cadence);
    result.step_x =
        checked_step(stream, code_near(stream, sends_x, look.step_x, guess, STEP_ORDER + is_old));
    guess = expected_place(baseline->x, baseline->step_x, result.step_x, elapsed);
    result.x =
        checked_place(stream, code_near(stream, sends_x && is_old, look.x, guess, DRIFT_ORDER));

    guess = expected_step_y(baseline, result.grounded, elapsed);
    result.step_y = checked_step(
        stream, code_near(stream, changes.vertical, look.step_y, guess, VERTICAL_ORDER));
    guess = guess_y(baseline, result.step_y, elapsed);
    result.y = checked_place(
        stream, code_near(stream, changes.vertical && is_old, look.y, guess, VERTICAL_ORDER));
    return result;
}

Look look_code(Stream *stream, Look look, const Look *baseline, int32_t age, Cadence cadence) {
    if (!baseline) {
        code_whole_look(stream, &look);
        return look;
    }
    Elapsed elapsed = {age, cadence.fall};
    return stream->version >= 2 ? code_version_2(stream, look, baseline, elapsed, cadence)
                                : code_version_1(stream, look, baseline, elapsed);
}
