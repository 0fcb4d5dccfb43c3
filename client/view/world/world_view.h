/* world_view.h: the stage, its characters and their effects, seen through a camera.
 *
 * Each frame: give it the cues, update, draw, and then draw the HUD. Any values in a scene or a cue
 * are safe, so long as the map has as many cells as it says. */
#pragma once

#include "base/micros.h"
#include "netcode/scene.h"
#include "view/draw/painter.h"

typedef struct {
    bool shake;
    bool boxes; /* shows each body's box, and the push row that applies */
    /* Whom the camera follows on a large map, and marks. With NO_SLOT it follows the scene's own
     * players, or the action while none of them is in play. */
    int32_t follow_slot;
    bool bare; /* no names or markers: for a match that plays behind a menu */
} ArenaOptions;

typedef struct Arena Arena;

ArenaOptions arena_default_options(void);

/* Returns NULL without memory. It holds no texture, so a device reset does not concern it. */
Arena *arena_create(void);
void arena_destroy(Arena *arena);

/* Drops the effects and lets the camera jump: for another server, or a seek in a replay. A new
 * stage_serial does this by itself. */
void arena_reset(Arena *arena);

void arena_cue(Arena *arena, const Scene *scene, const Cue *cue);

/* `elapsed` is real time. Effects and poses hold still while the scene's match is paused. */
void arena_update(Arena *arena, const Scene *scene, Micros elapsed);

/* Fills the whole canvas. */
void arena_draw(Arena *arena, Painter *painter, const Scene *scene, const ArenaOptions *options);

/* The part of the stage that was last drawn, in the stage's pixels: where the listener is. */
Rect arena_visible(const Arena *arena);
