#include "dojo/lessons.h"

/* The dojo always has the default tuning, which these are chosen for. */
enum { PATIENCE_TICKS = 110, WARNING_TICKS = 4, HOPS_TO_WATCH = 3, WALL_COLUMN = 17 };
static const Fixed TOO_NEAR = PX(56), TOO_FAR = PX(68), HIGH_UP = PX(70);

static const Body *pupil_of(const Bout *bout) {
    return &bout->world.bodies[PUPIL];
}

static const Body *partner_of(const Bout *bout) {
    return &bout->world.bodies[PARTNER];
}

static Fixed gap_of(const Bout *bout) {
    return int_abs(partner_of(bout)->x - pupil_of(bout)->x) - bout->world.tuning.body_width;
}

static Fixed height_of(const Bout *bout, const Body *body) {
    const Tuning *tuning = &bout->world.tuning;
    return DOJO_FLOOR_ROW * tuning->tile_size - tuning->body_height - body->y;
}

static bool can_step(const Body *body) {
    return body->action == ACTION_NONE && body->cooldown_ticks == 0;
}

static bool is_in_control(const Body *body) {
    return body->action == ACTION_NONE && body->carried_speed == 0 && body->grounded;
}

static bool has_settled(const Bout *bout) {
    return (bout->is_out[PARTNER] || is_in_control(partner_of(bout))) &&
           (bout->is_out[PUPIL] || is_in_control(pupil_of(bout)));
}

/* It dashes once: when the pupil comes near, or after a while. A pupil who dashes first gets a
 * later dash in answer. */
static Input dash_once(const Bout *bout) {
    const Body *pupil = pupil_of(bout);
    if (bout->partner_has_dashed) return (Input){0};
    int8_t toward = pupil->x < partner_of(bout)->x ? -MOVE_FULL : MOVE_FULL;
    bool is_due = bout->ticks >= PATIENCE_TICKS;
    if (gap_of(bout) > TOO_FAR) return (Input){.move = (int8_t)(is_due ? toward : 0)};
    bool answers = pupil->action == ACTION_WINDUP && pupil->action_ticks <= WARNING_TICKS;
    bool walks_up = gap_of(bout) < TOO_NEAR && pupil->held.move * toward < 0;
    return is_due || answers || walks_up ? (Input){toward, BUTTON_DASH} : (Input){0};
}

/* It jumps as high and as often as the rules let it. */
static Input hop(const Bout *bout) {
    const Body *partner = partner_of(bout);
    bool rises = partner->crouch_ticks > 0 || partner->vy < 0;
    bool presses = partner->grounded && !partner->held.buttons;
    return (Input){.buttons = rises || presses ? BUTTON_JUMP : 0};
}

static unsigned at_top_of_jump(const Bout *bout) {
    const Body *pupil = pupil_of(bout);
    bool is_by_wall = pupil->x > (WALL_COLUMN - 4) * bout->world.tuning.tile_size;
    bool is_at_top = !pupil->grounded && pupil->vy >= 0 && pupil->vy < bout->world.tuning.gravity &&
                     pupil->action == ACTION_NONE && height_of(bout, pupil) > HIGH_UP;
    return is_by_wall && is_at_top && pupil->air_jumps_used == 0 ? BUTTON_JUMP : 0;
}

static bool is_warned(const Bout *bout) {
    const Body *partner = partner_of(bout);
    return partner->action == ACTION_WINDUP && partner->action_ticks == WARNING_TICKS &&
           can_step(pupil_of(bout)) && pupil_of(bout)->grounded;
}

static unsigned to_backstep(const Bout *bout) {
    return is_warned(bout) ? BUTTON_BACKSTEP : 0;
}

static unsigned to_dash_back(const Bout *bout) {
    return is_warned(bout) ? BUTTON_DASH : 0;
}

/* Plays a dash through on a copy of the bout. */
static bool dash_would_catch_hopper(const Bout *bout) {
    Bout trial = *bout;
    Input inputs[WORLD_MAX_BODIES] = {[PUPIL] = {pupil_of(bout)->held.move, BUTTON_DASH}};
    do {
        inputs[PARTNER] = hop(&trial);
        world_step(&trial.world, inputs, &trial.report);
        if (partner_of(&trial)->carried_speed != 0) return !partner_of(&trial)->grounded;
    } while (body_is_air_dashing(pupil_of(&trial)));
    return false;
}

static unsigned to_catch_hopper(const Bout *bout) {
    const Body *pupil = pupil_of(bout), *partner = partner_of(bout);
    if (!can_step(pupil) || bout->was_hit[PARTNER]) return 0;
    if (!pupil->grounded) return dash_would_catch_hopper(bout) ? BUTTON_DASH : 0;
    bool has_just_jumped =
        partner->vy == bout->world.tuning.gravity - bout->world.tuning.jump_speed;
    bool can_follow = gap_of(bout) < TOO_FAR && pupil->crouch_ticks == 0 && !body_is_winded(pupil);
    return has_just_jumped && partner->jumps_in_a_row == HOPS_TO_WATCH && can_follow ? BUTTON_JUMP
                                                                                     : 0;
}

static Verdict open_unless_fallen(const Bout *bout) {
    return bout->is_out[PUPIL] ? VERDICT_FELL : VERDICT_OPEN;
}

static Verdict passed_if(bool is_right) {
    return is_right ? VERDICT_PASSED : VERDICT_MISSED;
}

static Verdict judge_push(const Bout *bout) {
    return bout->is_out[PARTNER] ? passed_if(!bout->was_hit[PARTNER]) : open_unless_fallen(bout);
}

static Verdict judge_dash(const Bout *bout) {
    return bout->is_out[PARTNER] ? passed_if(bout->was_hit[PARTNER]) : open_unless_fallen(bout);
}

static Verdict judge_double_jump(const Bout *bout) {
    const Body *pupil = pupil_of(bout);
    return pupil->grounded && height_of(bout, pupil) > 0 ? VERDICT_PASSED
                                                         : open_unless_fallen(bout);
}

/* The verdict on an answer to the partner's dash comes once both have stopped. */
static Verdict judge_answer(const Bout *bout, bool is_right) {
    if (!bout->partner_has_dashed) return open_unless_fallen(bout);
    return has_settled(bout) ? passed_if(is_right && !bout->is_out[PUPIL]) : VERDICT_OPEN;
}

static Verdict judge_lean(const Bout *bout) {
    return judge_answer(bout, bout->leaned);
}

static Verdict judge_backstep(const Bout *bout) {
    return judge_answer(bout, bout->backstepped && !bout->was_hit[PUPIL]);
}

static Verdict judge_later_dash(const Bout *bout) {
    return judge_answer(bout, bout->dashes_met && bout->was_hit[PARTNER]);
}

static Verdict judge_stagger(const Bout *bout) {
    const Body *partner = partner_of(bout);
    if (bout->is_out[PARTNER]) return passed_if(bout->was_hit[PARTNER]);
    bool has_stopped = bout->was_hit[PARTNER] && is_in_control(partner) && partner->vx == 0;
    return has_stopped ? VERDICT_PASSED : open_unless_fallen(bout);
}

static Verdict judge_air_dash(const Bout *bout) {
    bool is_over =
        bout->is_out[PARTNER] || (bout->was_hit[PARTNER] && is_in_control(partner_of(bout)));
    return is_over ? passed_if(bout->hit_in_the_air) : open_unless_fallen(bout);
}

const Lesson LESSONS[LESSON_COUNT] = {
    [LESSON_PUSH] = {{16, 24}, .passes = 1, .judge = judge_push},
    [LESSON_DASH] = {{19, 22}, .passes = 1, .judge = judge_dash},
    [LESSON_DOUBLE_JUMP] = {{WALL_COLUMN - 3, 24},
                            .wall_column = WALL_COLUMN,
                            .passes = 1,
                            .moment = at_top_of_jump,
                            .judge = judge_double_jump},
    [LESSON_LEAN] = {{9, 11}, .passes = 2, .script = dash_once, .judge = judge_lean},
    [LESSON_BACKSTEP] = {{14, 17},
                         .passes = 1,
                         .script = dash_once,
                         .moment = to_backstep,
                         .judge = judge_backstep},
    [LESSON_LATER_DASH] = {{20, 24},
                           .passes = 2,
                           .script = dash_once,
                           .moment = to_dash_back,
                           .judge = judge_later_dash},
    [LESSON_STAGGER] = {{14, 16}, .passes = 3, .keeps_hits = true, .judge = judge_stagger},
    [LESSON_AIR_DASH] =
        {{19, 22}, .passes = 1, .script = hop, .moment = to_catch_hopper, .judge = judge_air_dash},
};
