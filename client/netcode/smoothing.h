/* smoothing.h: fades a correction out of the drawing, so that it does not show as a jump.
 *
 * When a snapshot moves a predicted body, the body goes on being drawn where it was, and the
 * difference decays. The simulation never sees that difference. */
#pragma once

#include "netcode/detour.h"
#include "netcode/scene.h"

/* The most that the decay adds to a body's drawn motion. It leaves room for a clock that runs
 * slow, so that the sum over one tick stays under 3 px. */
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
