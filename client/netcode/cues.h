/* cues.h: finds what deserves a sound or an effect in how a body's look changes.
 *
 * The client sees one jump many times: when it predicts it, each time that reconciliation replays
 * it, and when a snapshot confirms it. So that it sounds once, a cue is dropped unless it is some
 * ticks later than that body's last cue of the same kind. */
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

/* `before` is NULL for a body that has just appeared. Each look's step took `step_ticks`. */
typedef struct {
    int32_t body;
    Tick tick;
    const Look *before, *after;
    int32_t step_ticks;
} LookChange;

void cues_find(Cues *cues, const MatchAssets *assets, const LookChange *change);

/* These find only a jump, and only the start of a pose, of a body that was there before. */
void cues_find_jump(Cues *cues, const MatchAssets *assets, const LookChange *change);
void cues_find_pose(Cues *cues, const MatchAssets *assets, const LookChange *change);

void cues_add(Cues *cues, const Cue *cue);
bool cues_take(Cues *cues, Cue *cue);

/* Forgets which cues were given. Call it when the ticks start again, as after a seek. */
void cues_reset_history(Cues *cues);
