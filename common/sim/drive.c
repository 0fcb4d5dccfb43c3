#include "sim/drive.h"

/* An input as the body acts on it. */
typedef struct {
    int32_t move;
    bool newly_pressed_side;
    unsigned pressed, released;
} Controls;

static Controls read_controls(Input held, Input input) {
    return (Controls){
        .move = input.move,
        .newly_pressed_side = int_sign(input.move) != int_sign(held.move),
        .pressed = input.buttons & ~(unsigned)held.buttons,
        .released = held.buttons & ~(unsigned)input.buttons,
    };
}

static Fixed share_of(Fixed value, Fixed share) {
    return value * share / FIXED_ONE;
}

static Fixed limit(Fixed speed, Fixed most) {
    return int_clamp(speed, -most, most);
}

static void count_down(uint16_t *ticks) {
    if (*ticks > 0) --*ticks;
}

static void start_action(Body *body, Action action, int32_t ticks) {
    body->action = (uint8_t)action;
    body->action_ticks = (uint16_t)int_min(ticks, UINT16_MAX);
}

static void end_action(const Tuning *tuning, Body *body) {
    if (body->action != ACTION_STAGGER)
        body->cooldown_ticks = (uint16_t)tuning->step_cooldown_ticks;
    body->vx = limit(body->vx, tuning->walk_speed);
    start_action(body, ACTION_NONE, 0);
}

static void follow_finished_action(const Tuning *tuning, Body *body) {
    if (body->action == ACTION_NONE || body->action_ticks > 0) return;
    if (body->action == ACTION_WINDUP)
        start_action(body, ACTION_DASH, tuning->dash_ticks);
    else
        end_action(tuning, body);
}

static void start_step(const Tuning *tuning, Body *body, unsigned pressed) {
    if (!(pressed & (BUTTON_DASH | BUTTON_BACKSTEP)) || body->cooldown_ticks > 0) return;
    if (!body->grounded) {
        if (!(pressed & BUTTON_DASH) || body->air_dashes_used >= tuning->air_dashes) return;
        body->air_dashes_used++;
    }
    if ((pressed & BUTTON_DASH) && tuning->dash_windup_ticks > 0)
        start_action(body, ACTION_WINDUP, tuning->dash_windup_ticks);
    else if (pressed & BUTTON_DASH)
        start_action(body, ACTION_DASH, tuning->dash_ticks);
    else
        start_action(body, ACTION_BACKSTEP, tuning->backstep_ticks);
}

/* A body slips only when all that it stands on is ice. */
static Fixed grip_of(const Grid *grid, const Body *body) {
    if (!body->grounded) return FIXED_ONE;
    unsigned floor = grid_traits_underfoot(grid, body->x, body->y);
    return floor && !(floor & TRAIT_GRIP) ? grid->tuning->ice_grip : FIXED_ONE;
}

static void walk(const Grid *grid, Body *body, const Controls *controls) {
    const Tuning *tuning = grid->tuning;
    int32_t side = int_sign(controls->move);
    Fixed speed = side * body->vx;
    if (controls->newly_pressed_side && speed < 0) {
        speed = int_max(speed, -tuning->turn_cap);
        if (-speed < tuning->turn_snap) speed = 0;
    }
    Fixed top_speed = tuning->walk_speed * int_abs(controls->move) / MOVE_FULL;
    if (speed < top_speed) speed += share_of(tuning->walk_accel, grip_of(grid, body));
    body->vx = side * int_min(speed, top_speed);
}

static void slow_down(const Grid *grid, Body *body) {
    if (body->vx == 0) return;
    Fixed friction = share_of(grid->tuning->friction, grip_of(grid, body));
    Fixed speed = int_abs(body->vx);
    /* Rounding alone would let a slow body creep for ever. */
    if (friction > 0) speed -= int_max(share_of(speed, friction), 1);
    body->vx = speed < grid->tuning->stop_below ? 0 : int_sign(body->vx) * speed;
}

static bool slime_can_go(const Grid *grid, const Body *body, int32_t side) {
    const Tuning *tuning = grid->tuning;
    Reach reach = grid_reach_x(grid, body->x, body->y, side * tuning->slime_speed);
    if (reach.free == 0 || reach.safe < reach.free) return false;
    Fixed toes = side > 0 ? body->x + tuning->body_width - 1 : body->x;
    return !body->grounded || grid_has_floor_at(grid, toes + side * reach.free, body->y);
}

static void wander(const Grid *grid, Body *body) {
    body->vx = 0;
    if (!slime_can_go(grid, body, body_facing(body))) {
        if (!slime_can_go(grid, body, -body_facing(body))) return;
        body->faces_left = !body->faces_left;
    }
    body->vx = body_facing(body) * grid->tuning->slime_speed;
}

static void drive_sideways(const Grid *grid, Body *body, const Controls *controls, bool idle) {
    const Tuning *tuning = grid->tuning;
    if (body->action == ACTION_NONE) {
        if (controls->move != 0) body->faces_left = controls->move < 0;
        start_step(tuning, body, controls->pressed);
    }
    switch (body->action) {
    case ACTION_WINDUP: body->vx = 0; break;
    case ACTION_DASH: body->vx = body_facing(body) * tuning->dash_speed; break;
    case ACTION_BACKSTEP: body->vx = -body_facing(body) * tuning->backstep_speed; break;
    case ACTION_STAGGER: break;
    default:
        if (body->is_slime && !idle)
            wander(grid, body);
        else if (controls->move != 0)
            walk(grid, body, controls);
        else
            slow_down(grid, body);
    }
}

/* A landing starts the rest, and the next jump breaks it off. */
static void rest(const Tuning *tuning, Body *body) {
    if (body->jumps_in_a_row == 0) return;
    if (body->rest_ticks == 0 && body->grounded)
        body->rest_ticks = (uint16_t)tuning->jump_rest_ticks;
    if (body->rest_ticks > 0 && --body->rest_ticks == 0) body->jumps_in_a_row = 0;
}

static void take_off(const Tuning *tuning, Body *body) {
    body->vy = -tuning->jump_speed;
    body->coyote_ticks = 0;
    body->jump_buffer_ticks = 0;
    if (tuning->jumps_before_rest == 0) return;
    int32_t jumps = body->jumps_in_a_row + 1;
    body->jumps_in_a_row = (uint8_t)(jumps < tuning->jumps_before_rest ? jumps : JUMPS_SPENT);
    body->rest_ticks = 0;
}

/* A button that came up during the crouch gives the lowest jump. */
static void go_on_crouching(const Tuning *tuning, Body *body) {
    if (--body->crouch_ticks > 0) return;
    take_off(tuning, body);
    if (!(body->held.buttons & BUTTON_JUMP)) body->vy = share_of(body->vy, tuning->jump_cut);
}

static void jump(const Tuning *tuning, Body *body, const Controls *controls, bool is_able) {
    if (!is_able || body->vy < 0) body->crouch_ticks = 0;
    if (body->crouch_ticks > 0) {
        go_on_crouching(tuning, body);
        return;
    }
    is_able = is_able && !body_is_winded(body);
    bool pressed = controls->pressed & BUTTON_JUMP;
    bool has_footing = body->grounded || body->coyote_ticks > 0;
    bool jumps = is_able && has_footing && (pressed || body->jump_buffer_ticks > 0);
    if (jumps && body->grounded && tuning->jump_crouch_ticks > 0) {
        body->crouch_ticks = (uint16_t)tuning->jump_crouch_ticks;
        body->jump_buffer_ticks = 0;
    } else if (jumps) {
        take_off(tuning, body);
    } else if (is_able && pressed && body->air_jumps_used < tuning->air_jumps) {
        body->air_jumps_used++;
        take_off(tuning, body);
    } else if (pressed && tuning->jump_buffer_ticks > 0) {
        /* One more, because the jump comes on the tick after the landing. */
        body->jump_buffer_ticks = (uint16_t)(tuning->jump_buffer_ticks + 1);
    } else {
        count_down(&body->jump_buffer_ticks);
    }
    if ((controls->released & BUTTON_JUMP) && body->vy < 0)
        body->vy = share_of(body->vy, tuning->jump_cut);
}

bool drive_body(const Grid *grid, Body *body, Input input, bool idle) {
    const Tuning *tuning = grid->tuning;
    input.move = (int8_t)int_clamp(input.move, -MOVE_FULL, MOVE_FULL);
    input.buttons &= BUTTON_ALL;
    if (body->is_slime) input = (Input){0};

    follow_finished_action(tuning, body);
    bool listens = !idle && body->action != ACTION_STAGGER;
    Controls controls = listens ? read_controls(body->held, input) : (Controls){0};
    body->held = input;

    drive_sideways(grid, body, &controls, idle);
    bool floats = body_is_air_dashing(body);
    bool can_leave_ground = listens && body->action != ACTION_WINDUP && !floats;
    rest(tuning, body);
    jump(tuning, body, &controls, can_leave_ground);
    body->vx = limit(body->vx, tuning->max_speed);
    body->vy = floats ? 0 : limit(body->vy + tuning->gravity, tuning->max_speed);

    count_down(&body->action_ticks);
    count_down(&body->cooldown_ticks);
    count_down(&body->shield_ticks);
    if (!body->grounded) count_down(&body->coyote_ticks);
    return can_leave_ground && (controls.pressed & BUTTON_DOWN);
}

void drive_start_stagger(const Tuning *tuning, Body *body) {
    if (body->action != ACTION_NONE) end_action(tuning, body);
    start_action(body, ACTION_STAGGER,
                 tuning->stagger_ticks + body->dashes_taken * tuning->stagger_growth_ticks);
    if (body->dashes_taken < UINT8_MAX) body->dashes_taken++;
    if (!body->grounded) body->air_dashes_used = (uint8_t)tuning->air_dashes;
    body->vx = limit(body->carried_speed, tuning->max_speed);
    body->carried_speed = 0;
}
