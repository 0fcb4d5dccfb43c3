/* prediction.h: runs one's own bodies and their neighbours ahead of the newest snapshot.
 *
 * It calls the same world_step as the server, so with the same inputs it gets the same bits. The
 * neighbours are the bodies that a snapshot sends exactly, because they could soon touch ours. */
#pragma once

#include "netcode/confirmed.h"
#include "netcode/input_log.h"
#include "netcode/snapshots.h"

enum { PREDICTION_MAX_TICKS = 200 };
_Static_assert((int)PREDICTION_MAX_TICKS < (int)INPUT_LOG_TICKS, "every replayed input is kept");

typedef struct {
    Fixed x, y; /* where it was one tick ago */
    Look look;
    Upcoming upcoming; /* the inputs that the server held for it, past the snapshot */
    float share;       /* how far it is drawn from its interpolated place toward this one */
} Predicted;

/* Whether a body with this share is drawn more predicted than not. What cannot be blended, such as
 * its pose and its cues, then comes from the prediction. */
static inline bool is_mostly_predicted(float share) {
    return share >= 0.5F;
}

/* Zeroed, it predicts nobody. */
typedef struct {
    BodySet bodies;
    Tick snapshot_tick;  /* of the snapshot that it was last rewound to */
    float horizon_ticks; /* how far past its snapshot prediction usually runs */
    World world;
    StepReport report;
    Predicted predicted[WORLD_MAX_BODIES];
} Prediction;

/* Starts again from the newest snapshot, with its exact bodies or only the own ones among them. */
void prediction_rewind(Prediction *prediction, const Snapshots *snapshots,
                       const ConfirmedState *confirmed, bool with_others);

/* Steps up to `tick`, with the others repeating their last known input. */
void prediction_run(Prediction *prediction, Tick tick, const InputLog *log,
                    ConfirmedState *confirmed);

/* The body's figure at `time`, which is drawn between the last two predicted ticks. */
Figure prediction_figure(const Prediction *prediction, int32_t body, TickTime time);
