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
} WorldViewOptions;

typedef struct WorldView WorldView;

WorldViewOptions world_view_default_options(void);

/* Returns NULL without memory. It holds no texture, so a device reset does not concern it. */
WorldView *world_view_create(void);
void world_view_destroy(WorldView *world_view);

/* Drops the effects and lets the camera jump: for another server, or a seek in a replay. A new
 * stage_serial does this by itself. */
void world_view_reset(WorldView *world_view);

void world_view_cue(WorldView *world_view, const Scene *scene, const Cue *cue);

/* `elapsed` is real time. Effects and poses hold still while the scene's match is paused. */
void world_view_update(WorldView *world_view, const Scene *scene, Micros elapsed);

/* Fills the whole canvas. */
void world_view_draw(WorldView *world_view, Painter *painter, const Scene *scene,
                     const WorldViewOptions *options);

/* Fills only `window`, with the stage around `focus`, and without names or markers. */
void world_view_draw_close_up(WorldView *world_view, Painter *painter, const Scene *scene,
                              Rect window, Point focus);

/* The part of the stage that was last drawn, in the stage's pixels: where the listener is. */
Rect world_view_visible(const WorldView *world_view);
