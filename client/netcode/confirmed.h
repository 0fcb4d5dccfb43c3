/* confirmed.h: what the server has confirmed, as a scene. A live client adds prediction on top; a
 * replay shows it as it is. */
#pragma once

#include "netcode/cues.h"
#include "netcode/interpolation.h"
#include "wire/scoreboard_sync.h"

typedef struct {
    MatchAssets assets;
    ScoreboardReplica scoreboard;
    Scene scene;
    Cues cues;
    int32_t pending_count;
    RingOut pending[WORLD_MAX_BODIES]; /* held back until the view reaches their tick */
} ConfirmedState;

/* `confirmed` is zeroed, and stays where it is: its scene points into it. */
void confirmed_init(ConfirmedState *confirmed);

/* Takes over `assets`, and leaves it zeroed. */
void confirmed_change_assets(ConfirmedState *confirmed, MatchAssets *assets);

/* For a new stage, or a seek in a replay: forgets all that is tied to the old ticks. */
void confirmed_restart_time(ConfirmedState *confirmed);

/* Takes a reliable message about the match: chat, a ring-out, or scoreboard sync. */
void confirmed_apply_message(ConfirmedState *confirmed, const Message *message);

/* Queues the cues for what happened between two frames. */
void confirmed_cue_frames(ConfirmedState *confirmed, const Frame *before, const Frame *after);

/* Fills the scene with the interpolated bodies, and cues the ring-outs up to `view_tick`. The
 * match's clock is read at `clock_tick`. */
void confirmed_show(ConfirmedState *confirmed, const Bracket *bracket, Tick view_tick,
                    Tick clock_tick);
