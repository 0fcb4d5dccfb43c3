/* exhibition.h: a real match between bots, shown in an arena on an easel, with no network. */
#pragma once

#include "game/modes/modes.h"
#include "game/rig.h"
#include "netcode/confirmed.h"
#include "view/easel.h"
#include "view/world/world_view.h"

#define FRAME_TIME (SECOND / 60)

typedef struct {
    int width, height; /* of the easel */
    const char *map;   /* a built-in one */
    Mode mode;
    bool teams;
    int32_t players;
} Billing;

typedef struct {
    Easel easel;
    WorldView *world_view;
    WorldViewOptions options;
    Scene *scene; /* slot 0 is its own player. Tests may change all of it between steps. */
    Scoreboard *board;
    Rig *rig;
    ConfirmedState confirmed;
    Frame frame;
    Stage played;
    void (*listener)(void *context, const Scene *scene, const Cue *cue); /* may be NULL */
    void *context;
} Exhibition;

/* Its play has just begun. Aborts if it cannot. */
Exhibition *exhibition_open(Billing billing);
void exhibition_close(Exhibition *show);

/* Plays one tick into the scene. The arena is not told. */
void exhibition_tick(Exhibition *show);

/* Gives the arena the waiting cues, and updates it by one frame. */
void exhibition_update(Exhibition *show);

/* Both of those, for some ticks. */
void exhibition_play(Exhibition *show, int32_t ticks);

/* Lets time pass for the arena alone, and draws it. */
void exhibition_draw(Exhibition *show, Micros elapsed);

/* Hides every figure, so that a test can place its own. */
void exhibition_clear_stage(Exhibition *show);

/* A figure at rest, with its feet at the bottom centre of a tile. */
Figure *exhibition_place(Exhibition *show, int32_t body, float column, float row);
