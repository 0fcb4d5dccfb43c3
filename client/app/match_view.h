/* match_view.h: the place that a match is watched from, be it live or recorded. */
#pragma once

#include "app/ballot_maps.h"
#include "audio/audio.h"
#include "ui/ui.h"
#include "view/hud/hud.h"
#include "view/world/rerun.h"
#include "view/world/world_view.h"

typedef struct {
    WorldView *world_view;
    Hud *hud;
    Rerun *rerun;
    BallotMaps ballot_maps;
    const Scene *scene; /* only from a frame's update to its drawing, and NULL if it has none */
    Scoreboard board;   /* copies from the last scene, for between the frames */
    int32_t own_slots[MAX_SEATS];
    HudOptions options; /* its follow_slot is also the camera's */
    Rect hud_canvas;    /* as last drawn */
    bool boxes;
    bool muted[MATCH_SLOTS];
    char muted_names[MATCH_SLOTS][PLAYER_NAME_SIZE];
} MatchView;

/* Returns false without memory. Close it even then. */
bool match_view_open(MatchView *match_view);
void match_view_close(MatchView *match_view);

/* For another server or replay. */
void match_view_reset(MatchView *match_view);

/* Each frame: set the scene and take it in; then its cues, the update, and the drawing. */
void match_view_take_scene(MatchView *match_view);
void match_view_cue(MatchView *match_view, const Cue *cue, Audio *audio);
void match_view_update(MatchView *match_view, Micros match_elapsed, Micros real_elapsed);
void match_view_draw(MatchView *match_view, const Ui *ui, bool shake);

/* The ballot's choice at these shares of the window's width and height, or NO_VOTE. */
int32_t match_view_vote_at(const MatchView *match_view, float across, float down);

/* Steps through the players, and NO_SLOT, which leaves the choice to the camera. */
void match_view_follow_next(MatchView *match_view, int step);

/* It lasts until somebody else has the slot. */
void match_view_set_muted(MatchView *match_view, int32_t slot, bool muted);
