/* frame.h: the world as far as drawing needs it. This is what every client gets of every body, and
 * what a replay holds. Nothing here depends on the rules, so it outlives changes to them. */
#pragma once

#include "wire/body_set.h"
#include "wire/pose.h"

/* Looks are measured in half pixels. */
enum { LOOK_UNIT = FIXED_ONE / 2, LOOK_MAX_COORDINATE = BODY_MAX_COORDINATE / LOOK_UNIT };

enum { LOOK_LIFE_BITS = 2 };

/* One body as it is drawn. */
typedef struct {
    int32_t x, y;
    int16_t step_x, step_y; /* how far it has moved since the frame before */
    uint8_t pose;           /* a Pose */
    uint8_t life;           /* the low bits of Body.life */
    bool grounded : 1, faces_left : 1, shielded : 1, is_slime : 1;
    /* 1 more than the dashes taken in this life, or 0 if unknown, as in protocol 1. */
    uint8_t stagger;
} Look;

typedef struct {
    Tick tick;
    Flow flow;
    int32_t crumbled_columns;
    BodySet present;
    Look looks[WORLD_MAX_BODIES]; /* meaningful for present bodies only */
} Frame;

/* How far apart a match's frames are, and the motion that delta coding assumes between them. */
typedef struct {
    int32_t interval_ticks;
    int32_t fall; /* what an airborne body's step_y is expected to gain each frame */
    int32_t walk_gain, walk_step; /* what a walker's step_x gains each frame, and up to where */
} Cadence;

enum { CADENCE_MAX_INTERVAL = TICK_RATE_MAX, CADENCE_MAX_FALL = INT16_MAX };

Cadence cadence_for(const Tuning *tuning, int32_t snapshot_rate);
Cadence cadence_at_interval(const Tuning *tuning, int32_t interval);

/* The match assets hold only the interval and the fall. This works out the rest. */
Cadence cadence_with_walk(Cadence cadence, const Tuning *tuning);

/* `before` is the body's previous look, or NULL. */
Look look_of(const Body *body, const BodyReport *report, const Look *before);

/* `before` is the frame one interval earlier, or NULL. */
void frame_capture(Frame *frame, const World *world, const StepReport *report, const Frame *before);

/* NULL if the frame is NULL or the body is not in it. */
static inline const Look *frame_look(const Frame *frame, int32_t body) {
    return frame && body_set_has(&frame->present, body) ? &frame->looks[body] : NULL;
}
