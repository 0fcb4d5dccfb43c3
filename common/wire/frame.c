#include "wire/frame.h"

Cadence cadence_for(const Tuning *tuning, int32_t snapshot_rate) {
    int32_t rate = int_clamp(snapshot_rate, 1, tuning->tick_rate);
    return cadence_at_interval(tuning, (tuning->tick_rate + rate / 2) / rate);
}

static int32_t as_step(int64_t distance) {
    return distance / LOOK_UNIT < INT16_MAX ? (int32_t)(distance / LOOK_UNIT) : INT16_MAX;
}

Cadence cadence_with_walk(Cadence cadence, const Tuning *tuning) {
    int64_t interval = cadence.interval_ticks;
    cadence.walk_gain = as_step(tuning->walk_accel * interval * interval);
    cadence.walk_step = as_step(tuning->walk_speed * interval);
    return cadence;
}

Cadence cadence_at_interval(const Tuning *tuning, int32_t interval) {
    int32_t fall = as_step((int64_t)tuning->gravity * interval * interval);
    return cadence_with_walk((Cadence){.interval_ticks = interval, .fall = fall}, tuning);
}

static Pose pose_of(const Body *body, const BodyReport *report) {
    if (body->carried_speed != 0) return POSE_CARRIED;
    switch (body->action) {
    case ACTION_WINDUP: return POSE_WINDUP;
    case ACTION_DASH: return POSE_DASH;
    case ACTION_BACKSTEP: return POSE_BACKSTEP;
    case ACTION_STAGGER: return POSE_STAGGER;
    default: break;
    }
    if (body->crouch_ticks > 0) return POSE_CROUCH;
    if (report->pushing) return POSE_PUSHING;
    if (report->moved_by != NO_BODY) return POSE_PUSHED;
    return body_is_winded(body) ? POSE_WINDED : POSE_FREE;
}

static int32_t nearest_half_pixel(Fixed value) {
    /* The bias keeps the dividend positive, so that it rounds the same way on both sides of 0. */
    return (value + BODY_MAX_COORDINATE + LOOK_UNIT / 2) / LOOK_UNIT - LOOK_MAX_COORDINATE;
}

Look look_of(const Body *body, const BodyReport *report, const Look *before) {
    Look look = {
        .x = nearest_half_pixel(body->x),
        .y = nearest_half_pixel(body->y),
        .pose = (uint8_t)pose_of(body, report),
        .life = body->life % (1 << LOOK_LIFE_BITS),
        .grounded = body->grounded,
        .faces_left = body->faces_left,
        .shielded = body->shield_ticks > 0,
        .is_slime = body->is_slime,
        .stagger = (uint8_t)(1 + int_min(body->dashes_taken, STAGGER_METER_HITS)),
    };
    if (before && before->life == look.life) {
        look.step_x = (int16_t)int_clamp(look.x - before->x, INT16_MIN, INT16_MAX);
        look.step_y = (int16_t)int_clamp(look.y - before->y, INT16_MIN, INT16_MAX);
    }
    return look;
}

void frame_capture(Frame *frame, const World *world, const StepReport *report,
                   const Frame *before) {
    frame->tick = world->tick;
    frame->flow = world->flow;
    frame->crumbled_columns = world->map.crumbled_columns;
    frame->present = (BodySet){0};
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) {
        const Body *body = &world->bodies[i];
        if (!body->present || body->rung_out) continue;
        body_set_add(&frame->present, i);
        frame->looks[i] = look_of(body, &report->bodies[i], frame_look(before, i));
    }
}
