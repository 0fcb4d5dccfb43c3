/* match_view.h: the place that a match is watched from, be it live or recorded. */
#pragma once

#include "audio/audio.h"
#include "view/hud/hud.h"
#include "view/world/world_view.h"

typedef struct {
    Arena *arena;
    Hud *hud;
    const Scene *scene; /* only from a frame's update to its drawing, and NULL if it has none */
    Scoreboard board;   /* copies from the last scene, for between the frames */
    int32_t own_slots[MAX_SEATS];
    HudOptions options; /* its follow_slot is also the camera's */
    bool boxes;
    bool muted[MATCH_SLOTS];
    char muted_names[MATCH_SLOTS][PLAYER_NAME_SIZE];
} Stand;

/* Returns false without memory. Close it even then. */
bool stand_open(Stand *stand);
void stand_close(Stand *stand);

/* For another server or replay. */
void stand_reset(Stand *stand);

/* Each frame: set the scene and take it in; then its cues, the update, and the drawing. */
void stand_take_scene(Stand *stand);
void stand_cue(Stand *stand, const Cue *cue, Audio *audio);
void stand_update(Stand *stand, Micros match_elapsed, Micros real_elapsed);
void stand_draw(Stand *stand, Painter *painter, bool shake);

/* Steps through the players, and NO_SLOT, which leaves the choice to the camera. */
void stand_follow_next(Stand *stand, int step);

/* It lasts until somebody else has the slot. */
void stand_set_muted(Stand *stand, int32_t slot, bool muted);
