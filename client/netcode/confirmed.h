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
    RingOut pending[WORLD_MAX_BODIES]; /* confirmed, but the view has not got there yet */
} ConfirmedState;

/* `mirror` is zeroed, and stays where it is: its scene points into it. */
void confirmed_init(ConfirmedState *confirmed);

/* Takes over `setting`, and leaves it zeroed. */
void confirmed_change_assets(ConfirmedState *confirmed, MatchAssets *assets);

void confirmed_apply_message(ConfirmedState *confirmed, const Message *message);

/* Gives the cues between two frames. */
void confirmed_cue_frames(ConfirmedState *confirmed, const Frame *before, const Frame *after);

/* Fills the scene. The match's clock is read at `clock_tick`. */
void confirmed_show(ConfirmedState *confirmed, const Bracket *bracket, Tick view_tick,
                    Tick clock_tick);

bool confirmed_is_own(const ConfirmedState *confirmed, int32_t body);
