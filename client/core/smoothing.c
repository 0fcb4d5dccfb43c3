#include "core/smoothing.h"

#include <math.h>

static const float MELT_SHARE_PER_TICK = 0.2F;
static const float MIN_MELT_PX_PER_TICK = 0.25F;

/* A body this many widths out, or drawn behind a wall for this long, is simply put right. */
static const float SNAP_WIDTHS = 14;
static const float SNAP_BLOCKED_SECONDS = 1;

void smoothing_absorb(Smoothing *smoothing, const Figure *before, const Figure *after,
                      const Tuning *tuning) {
    if (!before->visible || !after->visible || before->life != after->life) return;
    smoothing->offset_x += before->x - after->x;
    smoothing->offset_y += before->y - after->y;
    float limit = SNAP_WIDTHS * (float)tuning->body_width / FIXED_ONE;
    if (hypotf(smoothing->offset_x, smoothing->offset_y) > limit) *smoothing = (Smoothing){0};
}

static void melt(Smoothing *smoothing, float elapsed_ticks) {
    float size = hypotf(smoothing->offset_x, smoothing->offset_y);
    float speed =
        fminf(fmaxf(size * MELT_SHARE_PER_TICK, MIN_MELT_PX_PER_TICK), SMOOTHING_MAX_PX_PER_TICK);
    float left = size > speed * elapsed_ticks ? 1 - speed * elapsed_ticks / size : 0;
    smoothing->offset_x *= left;
    smoothing->offset_y *= left;
}

static Fixed fixed_of(float pixels) {
    return (Fixed)fminf(fmaxf(roundf(pixels * FIXED_ONE), -BODY_MAX_COORDINATE),
                        BODY_MAX_COORDINATE);
}

/* Moves one coordinate of a place with room toward `goal`, as far as there is room. */
static void slide(const World *world, Fixed place[2], int axis, Fixed goal) {
    Fixed clear = place[axis];
    place[axis] = goal;
    if (world_has_room(world, place[0], place[1])) return;
    for (Fixed blocked = goal; int_abs(blocked - clear) > 1;) {
        place[axis] = clear + (blocked - clear) / 2;
        if (world_has_room(world, place[0], place[1]))
            clear = place[axis];
        else
            blocked = place[axis];
    }
    place[axis] = clear;
}

/* Going on from where it was last drawn, a wall can only take motion away. Pulling the body toward
 * its true place instead would make it leap whenever a corner came between the two. */
static void stop_at_walls(Smoothing *smoothing, const Figure *figure, const World *world,
                          float elapsed_ticks) {
    Fixed goal[2] = {fixed_of(figure->x + smoothing->offset_x),
                     fixed_of(figure->y + smoothing->offset_y)};
    if (world_has_room(world, goal[0], goal[1])) {
        smoothing->blocked_ticks = 0;
        return;
    }
    smoothing->blocked_ticks += elapsed_ticks;
    Fixed place[2] = {fixed_of(smoothing->drawn_x), fixed_of(smoothing->drawn_y)};
    if (!smoothing->was_drawn || !world_has_room(world, place[0], place[1]) ||
        smoothing->blocked_ticks > SNAP_BLOCKED_SECONDS * (float)world->tuning.tick_rate) {
        *smoothing = (Smoothing){0};
        return;
    }
    slide(world, place, 1, goal[1]);
    slide(world, place, 0, goal[0]);
    smoothing->offset_x = (float)place[0] / FIXED_ONE - figure->x;
    smoothing->offset_y = (float)place[1] / FIXED_ONE - figure->y;
}

void smoothing_apply(Smoothing *smoothing, Figure *figure, const World *world,
                     float elapsed_ticks) {
    if (!figure->visible || (smoothing->was_drawn && smoothing->life != figure->life))
        *smoothing = (Smoothing){0};
    if (!figure->visible) return;
    if (figure->predicted_share > 0 || smoothing->offset_x != 0 || smoothing->offset_y != 0) {
        melt(smoothing, elapsed_ticks);
        stop_at_walls(smoothing, figure, world, elapsed_ticks);
        figure->x += smoothing->offset_x;
        figure->y += smoothing->offset_y;
    }
    smoothing->was_drawn = true;
    smoothing->life = figure->life;
    smoothing->drawn_x = figure->x;
    smoothing->drawn_y = figure->y;
}
