/* cues.h: finds what deserves a sound or an effect in how a body's look changes.
 *
 * The same moment may be seen many times: predicted, replayed, and at last confirmed. It gives one
 * cue, because a body's cue of each kind must be some ticks later than its last. */
#pragma once

#include "netcode/scene.h"
#include "wire/match_assets.h"

enum { CUES_QUEUED = 256 };

/* Start it zeroed. When the queue runs short of room, cues of motion are the first to be dropped.
 */
typedef struct {
    Cue queue[CUES_QUEUED];
    int32_t first, count;
    struct {
        bool given;
        Tick tick;
    } last[WORLD_MAX_BODIES][CUE_SPAWN + 1];
} Cues;

/* `before` may be NULL. The looks' steps are over `step_ticks`. */
typedef struct {
    int32_t body;
    Tick tick;
    const Look *before, *after;
    int32_t step_ticks;
} LookChange;

void cues_find(Cues *cues, const MatchAssets *assets, const LookChange *change);
void cues_add(Cues *cues, const Cue *cue);
bool cues_take(Cues *cues, Cue *cue);

/* For when time starts again. */
void cues_reset_history(Cues *cues);
