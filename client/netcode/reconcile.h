/* reconcile.h: corrects the prediction each time a newer snapshot comes.
 *
 * The client does not wait for the server to move its player. It predicts, by running the server's
 * own step on each input as soon as that is made. But it can only guess the other players' inputs,
 * and one of its own may reach the server too late, so the prediction is sometimes wrong. A
 * snapshot gives the true state of a tick that is about a round trip old. Reconciliation rewinds
 * the predicted bodies to that state, and replays the logged inputs from there up to the present.
 * Where the guesses were right, it ends exactly where it was. Where they were not, the simulation
 * takes the new result at once, and the difference goes to smoothing.h, which fades it out of the
 * drawing.
 *
 * Without the rewind, every wrong guess would stay, and the client would drift ever further from
 * the server. Without the replay, each snapshot would pull the player a round trip into the past.
 * Without the smoothing, each correction would show as a jump. */
#pragma once

#include "netcode/client_stats.h"
#include "netcode/prediction.h"
#include "netcode/smoothing.h"

/* The prediction, and what is left to hide of its corrections. Start it zeroed. */
typedef struct {
    bool predicts_others;
    Prediction prediction;
    Smoothing smoothing[WORLD_MAX_BODIES];
    /* Bodies that left the world while they were drawn predicted. Interpolation is further in the
     * past, so it would bring them back to the edge, to fall a second time. */
    BodySet vanished;
} Reconciler;

/* For a new stage, on which nobody is predicted until the first reconcile. */
void reconcile_start(Reconciler *reconciler, bool predicts_others);

/* Rewinds to the newest snapshot and replays `log`. The clocks must have been advanced to the
 * present. Of `confirmed`, it changes only the cues. */
void reconcile(Reconciler *reconciler, const Snapshots *snapshots, const InputLog *log,
               const ClockSync *clocks, ConfirmedState *confirmed, ClientStats *stats);
