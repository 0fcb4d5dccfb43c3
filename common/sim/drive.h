/* drive.h: the first phase of a tick, from input to velocity. Private to the simulation. */
#pragma once

#include "sim/body.h"
#include "sim/grid.h"

static inline int32_t body_facing(const Body *body) {
    return body->faces_left ? -1 : 1;
}

static inline bool body_is_dashing(const Body *body) {
    return body->action == ACTION_DASH && body->vx != 0;
}

/* Sets the velocity and runs the timers. An `idle` body ignores its input, and an idle slime stands
 * still. Returns whether the body drops through a one-way tile. */
bool drive_body(const Grid *grid, Body *body, Input input, bool idle);

/* Turns the speed at which a dash was carrying the body into a stagger. Call before drive_body. */
void drive_start_stagger(const Tuning *tuning, Body *body);
