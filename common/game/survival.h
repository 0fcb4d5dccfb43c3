/* survival.h: a contest that the last side on a crumbling stage wins. The rounds of `last` and
 * `party` are such contests, and so is sudden death. */
#pragma once

#include "game/crumble.h"
#include "game/mode_context.h"

typedef struct {
    Crumble crumble;
    int32_t length_s;
} Survival;

/* The stage starts to crumble at `start_s`, and is gone shortly before `length_s`. Reads the whole
 * map, so call it once for a stage. */
Survival survival_plan(const TileMap *map, int32_t start_s, int32_t length_s);

/* Crumbles the stage, and then judges as ModeRules.judge does. `winner` is left alone if the last
 * bodies fell together, or several sides outlast the clock. */
bool survival_judge(const Survival *survival, const ModeContext *context, Side *winner);

/* The side of the body that is nearest the middle of the map's width. It is nobody if the stage is
 * empty, or an opponent is just as near. */
Side survival_nearest_to_middle(const ModeContext *context);
