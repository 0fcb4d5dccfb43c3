#include "game/bots/leap.h"

#include "game/terrain.h"

enum { LONGEST_LEAP_TICKS = 360, LONGEST_TAKEOFF_TICKS = 90, LEAST_FRICTION = FIXED_ONE / 64 };

static const TileRule *floor_under(const World *world, const Body *body, Fixed x) {
    Fixed tile = world->tuning.tile_size;
    return tile_rule_at(&world->map, tile_index(x, tile), tile_index(feet_of(world, body), tile));
}

/* Under some tunings, friction takes more speed than steering against the motion does. */
static bool brakes_best_by_letting_go(const Tuning *tuning, const Body *body, Fixed grip) {
    Fixed speed = int_abs(body->vx);
    bool turns = int_sign(body->held.move) != -int_sign(body->vx);
    Fixed cut = turns ? int_max(speed - tuning->turn_cap, 0) : 0;
    return speed * tuning->friction / FIXED_ONE * grip / FIXED_ONE >
           cut + tuning->walk_accel * grip / FIXED_ONE;
}

int8_t leap_steer(const World *world, const Body *body, Fixed x) {
    const Tuning *tuning = &world->tuning;
    Fixed centre = centre_of(world, body);
    bool slips = body->grounded && (floor_under(world, body, centre)->slippery ||
                                    floor_under(world, body, x)->slippery);
    Fixed grip = slips ? tuning->ice_grip : FIXED_ONE;
    Fixed friction = int_max(tuning->friction * grip / FIXED_ONE, LEAST_FRICTION);
    Fixed speed = int_max(int_abs(body->vx) - tuning->stop_below, 0);
    Fixed coast = int_sign(body->vx) * speed * (FIXED_ONE - friction) / friction;
    Fixed miss = x - centre - coast;
    if (int_abs(miss) <= tuning->body_width / 8) return 0;
    bool overshoots = int_sign(miss) == -int_sign(body->vx);
    if (overshoots && brakes_best_by_letting_go(tuning, body, grip)) return 0;
    return (int8_t)(int_sign(miss) * MOVE_FULL);
}

static bool is_detouring(const World *world, const Body *body, const Leap *leap) {
    bool is_below = feet_of(world, body) > leap->via_y;
    switch (leap->via) {
    case VIA_RISING: return is_below;
    case VIA_SINKING: return !is_below;
    case VIA_HURDLE:
        return feet_of(world, body) + body->vy > leap->via_y && body->vy <= 0 &&
               body->air_jumps_used == 0;
    default: return false;
    }
}

static bool is_level_with_floor(const World *world, const Body *body, const Leap *leap) {
    return body->x + world->tuning.body_width > leap->floor_left && body->x < leap->floor_right;
}

static bool is_wholly_over_floor(const World *world, const Body *body, const Leap *leap) {
    return body->x >= leap->floor_left && body->x + world->tuning.body_width <= leap->floor_right;
}

/* An air jump gives the most height at the top of an arc, and the most distance at its end. */
static bool wants_air_jump(const World *world, const Body *body, const Leap *leap) {
    bool has_one = body->coyote_ticks > 0 || body->air_jumps_used < world->tuning.air_jumps;
    Fixed feet = feet_of(world, body);
    Fixed next_feet = feet + body->vy + world->tuning.gravity;
    if (!has_one) return false;
    if (leap->via == VIA_HURDLE && next_feet > leap->via_y &&
        !is_wholly_over_floor(world, body, leap))
        return true;
    if (next_feet <= leap->y) return false;
    if (!is_level_with_floor(world, body, leap)) return true;
    return feet > leap->y && leap->via != VIA_RISING;
}

static bool has_risen_enough(const World *world, const Body *body, const Leap *leap) {
    return feet_of(world, body) < leap->y - world->tuning.body_height &&
           (leap->via == VIA_LOW ||
            int_abs(leap->x - centre_of(world, body)) < world->tuning.body_width) &&
           leap->via != VIA_SINKING;
}

static unsigned takeoff_buttons(const World *world, const Body *body, const Leap *leap) {
    Fixed past_mark =
        int_sign(leap->x - leap->jump_x) * (centre_of(world, body) + body->vx - leap->jump_x);
    switch (leap->takeoff) {
    case TAKEOFF_JUMP: return BUTTON_JUMP;
    case TAKEOFF_DROP: return BUTTON_DOWN;
    case TAKEOFF_RUN: return past_mark >= 0 ? BUTTON_JUMP : 0;
    default: return 0;
    }
}

static unsigned leap_buttons(const World *world, const Body *body, const Leap *leap) {
    unsigned held = body->held.buttons;
    if (body->crouch_ticks > 0) return BUTTON_JUMP;
    if (body->grounded) return takeoff_buttons(world, body, leap) & ~held;
    if (body->vy < 0) return has_risen_enough(world, body, leap) ? 0 : held & BUTTON_JUMP;
    return wants_air_jump(world, body, leap) ? BUTTON_JUMP & ~held : 0;
}

Input leap_input(const World *world, const Body *body, const Leap *leap) {
    Fixed x = is_detouring(world, body, leap) ? leap->via_x : leap->x;
    return (Input){leap_steer(world, body, x), (uint8_t)leap_buttons(world, body, leap)};
}

bool leap_has_footing(const World *world, const Body *body) {
    if (body->grounded) return true;
    if (body->vy >= 0 || feet_of(world, body) % world->tuning.tile_size != 0) return false;
    return floor_under(world, body, body->x)->bounces ||
           floor_under(world, body, body->x + world->tuning.body_width - 1)->bounces;
}

/* On ice, a body may be unable to stop short of spikes. */
static bool skids_to_safety(const World *world, Body body, int32_t *steps) {
    int32_t side = int_sign(body.vx);
    for (int32_t tick = 0; tick < LONGEST_TAKEOFF_TICKS; tick++) {
        if (!body.grounded || side * body.vx <= 0 ||
            !floor_under(world, &body, centre_of(world, &body))->slippery)
            break;
        BodyReport report;
        world_step_alone(world, &body, (Input){(int8_t)(-side * MOVE_FULL), 0}, &report);
        ++*steps;
        if (body.rung_out) return false;
    }
    return true;
}

bool leap_try(const World *world, Body *body, const Leap *leap, int32_t *steps) {
    bool has_left = !body->grounded;
    for (int32_t tick = 0; tick < (has_left ? LONGEST_LEAP_TICKS : LONGEST_TAKEOFF_TICKS); tick++) {
        BodyReport report;
        world_step_alone(world, body, leap_input(world, body, leap), &report);
        ++*steps;
        if (body->rung_out || report.off_stage) return false;
        bool has_footing = leap_has_footing(world, body);
        if (has_footing && has_left) return skids_to_safety(world, *body, steps);
        has_left |= !has_footing;
    }
    return false;
}
