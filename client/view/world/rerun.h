/* rerun.h: the last ring-out of a match, shown again slowly and from close by.
 *
 * It keeps the last few seconds of the scenes that were shown, so it needs nothing from the server,
 * and works in a replay too. Each frame: give it the cues, and then the scene. */
#pragma once

#include "view/world/world_view.h"

typedef struct Rerun Rerun;

/* Returns NULL without memory. */
Rerun *rerun_create(void);
void rerun_destroy(Rerun *rerun);

/* For another server, or a seek in a replay. A new stage or match does this by itself. */
void rerun_reset(Rerun *rerun);

void rerun_cue(Rerun *rerun, const Cue *cue);

/* Records the scene, and during the result plays on. `elapsed` is the match's time. */
void rerun_update(Rerun *rerun, const Scene *scene, Micros elapsed);

/* What is being shown again, or NULL. It holds until the next update. */
const Scene *rerun_scene(const Rerun *rerun);

/* Fills `window`, if there is something to show. */
void rerun_draw(Rerun *rerun, Painter *painter, Rect window);
