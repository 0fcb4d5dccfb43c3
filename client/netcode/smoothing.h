/* smoothing.h: hides a correction from the eye, and only from the eye.
 *
 * When a snapshot moves a predicted body, the body goes on being drawn where it was, and the
 * difference melts away. The simulation never sees that difference. */
#pragma once

#include "netcode/detour.h"
#include "netcode/scene.h"

/* What the melting may add to a body's drawn motion: under 3 px, also while the clock runs slow. */
#define SMOOTHING_MAX_PX_PER_TICK 2.7F

/* One for each body. Zeroed, it has nothing to hide. */
typedef struct {
    float offset_x, offset_y;
    bool was_drawn;
    uint8_t life;
    Place drawn;
    float blocked_ticks;
} Smoothing;

/* `before` and `after` are the body at one instant, without and with the new snapshot. */
void smoothing_absorb(Smoothing *smoothing, const Figure *before, const Figure *after,
                      const Tuning *tuning);

/* Moves `figure` to where it is drawn, which is never inside a wall of `world`. */
void smoothing_apply(Smoothing *smoothing, Figure *figure, const World *world, float elapsed_ticks);
