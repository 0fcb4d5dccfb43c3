/* leap.h: steering one body to a place, on foot or through the air.
 *
 * A leap is a rule that gives an input from a body's state, not a recording. So one rule plans the
 * links between ledges, makes the real jump and recovers from a shove, under any tuning; and
 * whether it works is found by trying it out in the simulation. */
#pragma once

#include "sim/world.h"

typedef enum { TAKEOFF_JUMP, TAKEOFF_WALK, TAKEOFF_DROP, TAKEOFF_RUN } Takeoff;

typedef enum {
    VIA_NONE,
    /* Round the edge of a floor: make for via_x while the feet are below, or above, via_y. */
    VIA_RISING,
    VIA_SINKING,
    /* Over spikes: rise at via_x to via_y, and stay above that until over the floor. */
    VIA_HURDLE,
    VIA_LOW, /* no higher than it takes to clear a body */
} Via;

/* An x is that of a body's centre, and a y that of its feet. */
typedef struct {
    Fixed x, y;
    Fixed floor_left, floor_right; /* of the floor to land on */
    Fixed via_x, via_y;
    Fixed jump_x;    /* where a TAKEOFF_RUN leaves the ground */
    uint8_t via;     /* a Via */
    uint8_t takeoff; /* a Takeoff */
} Leap;

/* The move that brings a body to rest at x. */
int8_t leap_steer(const World *world, const Body *body, Fixed x);

Input leap_input(const World *world, const Body *body, const Leap *leap);

/* Whether the body stands on a floor, or is just being thrown by a spring. */
bool leap_has_footing(const World *world, const Body *body);

/* Steps a lone body until it has left the ground and come down again, and adds the steps taken to
 * `steps`. Returns false if it is rung out or does not land. */
bool leap_try(const World *world, Body *body, const Leap *leap, int32_t *steps);
