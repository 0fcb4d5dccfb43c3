/* hud.h: all that is written over the world: clock, scores, banners, feed, chat and overlays.
 *
 * Each frame: give it the cues, update, and draw it after the world. */
#pragma once

#include "view/draw/painter.h"
#include "view/hud/options.h"

typedef struct Hud Hud;

HudOptions hud_default_options(void);

/* Returns NULL without memory. It holds no texture. */
Hud *hud_create(void);
void hud_destroy(Hud *hud);

/* Forgets the feed, the chat and the graph: for another server, or a seek in a replay. */
void hud_reset(Hud *hud);

void hud_cue(Hud *hud, const Scene *scene, const Cue *cue);

/* Adds a line of the program's own to the chat, such as "Gamepad connected". */
void hud_notice(Hud *hud, const char *text);

void hud_update(Hud *hud, const Scene *scene, const HudOptions *options, Micros elapsed);
void hud_draw(Hud *hud, Painter *painter, const Scene *scene, const HudOptions *options);

/* Whether the first seat's player has used every move of the hints, and seen the rest. */
bool hud_has_taught(const Hud *hud);

/* The ballot's choice under a point of the canvas as last drawn, or NO_VOTE. */
int32_t hud_vote_at(const Hud *hud, Point point);

/* Where the result as last drawn has room for the last ring-out. It is empty without a result. */
Rect hud_rerun_window(const Hud *hud);
