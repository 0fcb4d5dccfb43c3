#include "netcode/smoothing.h"

#include "netcode/interpolation.h"

#include <math.h>

static const float DECAY_SHARE_PER_TICK = 0.2F;
static const float MIN_DECAY_PX_PER_TICK = 0.25F;

/* A body snaps to its true place if it is drawn this many widths from it, or if walls have kept it
 * from there for this long. */
static const float SNAP_WIDTHS = 16;
static const float SNAP_BLOCKED_SECONDS = 1.5F;

void smoothing_absorb(Smoothing *smoothing, const Figure *before, const Figure *after,
                      const Tuning *tuning) {
    if (!before->visible || !after->visible || before->life != after->life) return;
    smoothing->offset_x += before->x - after->x;
    smoothing->offset_y += before->y - after->y;
    float limit = SNAP_WIDTHS * pixels_of(tuning->body_width);
    if (hypotf(smoothing->offset_x, smoothing->offset_y) > limit) *smoothing = (Smoothing){0};
}

static void decay(Smoothing *smoothing, float elapsed_ticks) {
    float size = hypotf(smoothing->offset_x, smoothing->offset_y);
    float speed =
        fminf(fmaxf(size * DECAY_SHARE_PER_TICK, MIN_DECAY_PX_PER_TICK), SMOOTHING_MAX_PX_PER_TICK);
    float left = size > speed * elapsed_ticks ? 1 - speed * elapsed_ticks / size : 0;
    smoothing->offset_x *= left;
    smoothing->offset_y *= left;
}

static Fixed fixed_of(float pixels) {
    const float limit = (float)BODY_MAX_COORDINATE;
    return (Fixed)fminf(fmaxf(roundf(pixels * FIXED_ONE), -limit), limit);
}

static Place place_at(float x, float y) {
    return (Place){{fixed_of(x), fixed_of(y)}};
}

/* If the offset would put the body in a wall, it moves on from where it was last drawn. Shortening
 * the offset instead would make it leap whenever a corner came between it and its true place. */
static void keep_out_of_walls(Smoothing *smoothing, const Figure *figure, const World *world,
                              float elapsed_ticks) {
    Place wanted = place_at(figure->x + smoothing->offset_x, figure->y + smoothing->offset_y);
    if (place_has_room(world, wanted)) {
        smoothing->blocked_ticks = 0;
        return;
    }
    smoothing->blocked_ticks += elapsed_ticks;
    if (!smoothing->was_drawn || !place_has_room(world, smoothing->drawn) ||
        smoothing->blocked_ticks > SNAP_BLOCKED_SECONDS * (float)world->tuning.tick_rate) {
        *smoothing = (Smoothing){0};
        return;
    }
    Place place = detour_step(world, smoothing->drawn, wanted, place_at(figure->x, figure->y),
                              fixed_of(SMOOTHING_MAX_PX_PER_TICK * elapsed_ticks));
    smoothing->offset_x = pixels_of(place.at[0]) - figure->x;
    smoothing->offset_y = pixels_of(place.at[1]) - figure->y;
}

void smoothing_apply(Smoothing *smoothing, Figure *figure, const World *world,
                     float elapsed_ticks) {
    if (!figure->visible || (smoothing->was_drawn && smoothing->life != figure->life))
        *smoothing = (Smoothing){0};
    if (!figure->visible) return;
    if (figure->predicted_share > 0 || smoothing->offset_x != 0 || smoothing->offset_y != 0) {
        decay(smoothing, elapsed_ticks);
        keep_out_of_walls(smoothing, figure, world, elapsed_ticks);
        figure->x += smoothing->offset_x;
        figure->y += smoothing->offset_y;
    }
    smoothing->was_drawn = true;
    smoothing->life = figure->life;
    smoothing->drawn = place_at(figure->x, figure->y);
}
