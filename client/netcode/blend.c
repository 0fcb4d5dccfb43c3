#include "netcode/blend.h"

#include <math.h>

static const float DRIFT_PX_PER_TICK = 2;
static const float MIN_APART_PX = 8;

/* 1 up to the distance `full`, and 0 from `fade` further on. */
static float closeness(float distance, float full, float fade) {
    return fminf(fmaxf(1 - (fabsf(distance) - full) / fade, 0), 1);
}

/* The further ahead prediction runs, the further a body's predicted place is from its interpolated
 * one. The fade is wider then, so that the body does not rush from the one to the other. */
static float share_by_distance(const Prediction *prediction, const Figure *own,
                               const Figure *other) {
    const Tuning *tuning = &prediction->world.tuning;
    float width = pixels_of(tuning->body_width), height = pixels_of(tuning->body_height);
    float horizon = prediction->horizon_ticks;
    float fade_x = width + horizon * pixels_of(tuning->walk_speed) * 2;
    float fade_y = height / 4 + horizon * pixels_of(tuning->jump_speed);
    /* Whoever a dash could hit is drawn where it will be hit. */
    float dash = pixels_of(tuning->dash_speed) * (float)tuning->dash_ticks;
    return closeness(other->x - own->x, fmaxf(width * 2.25F, width + dash), fade_x) *
           closeness(other->y - own->y, height, fade_y);
}

static float wanted_share(const Prediction *prediction, const ConfirmedState *confirmed,
                          const Figure *predicted, TickTime play_time) {
    float share = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = confirmed->scene.own_slots[seat];
        if (slot == NO_SLOT || !body_set_has(&prediction->bodies, slot)) continue;
        Figure own = prediction_figure(prediction, slot, play_time);
        share = fmaxf(share, share_by_distance(prediction, &own, predicted));
    }
    return share;
}

Figure blend_figure(Prediction *prediction, const ConfirmedState *confirmed, int32_t body,
                    Figure figure, TickTime play_time, float elapsed_ticks) {
    if (!body_set_has(&prediction->bodies, body)) return figure;
    Figure predicted = prediction_figure(prediction, body, play_time);
    float *share = &prediction->predicted[body].share;
    float wanted = wanted_share(prediction, confirmed, &predicted, play_time);
    if (!figure.visible || figure.life != predicted.life) {
        /* It has respawned. A blend would slide it across the stage, so it is drawn wholly at
         * one place or the other. */
        if (wanted > 0) *share = 1;
        return *share == 1 ? predicted : figure;
    }
    float apart = fmaxf(hypotf(predicted.x - figure.x, predicted.y - figure.y), MIN_APART_PX);
    *share = fmaxf(wanted, *share - DRIFT_PX_PER_TICK * elapsed_ticks / apart);
    if (*share == 0) return figure;

    Figure blended = is_mostly_predicted(*share) ? predicted : figure;
    blended.x = lerp(predicted.x, figure.x, 1 - *share);
    blended.y = lerp(predicted.y, figure.y, 1 - *share);
    blended.predicted_share = *share;
    blended.cooldown = predicted.cooldown;
    blended.row = predicted.row;
    return blended;
}
