/* scene.h: a rig on a map that a test draws, with people whom it places and moves. */
#pragma once

#include "game/rig.h"
#include "support/check.h"

/* Rows end in '\n'. Each call frees the previous scene, so a failed test leaks nothing. */
Rig *scene_open(const char *drawing, MatchRules rules, int32_t people);

/* The same, run on to the first tick of play. */
Rig *scene_play(const char *drawing, MatchRules rules, int32_t people);

/* A cmocka group teardown. */
int scene_close(void **state);

/* The caller frees the cells. */
TileMap scene_map(const char *drawing);

/* The defaults, with nobody ever idle. */
MatchRules scene_rules(Mode mode, bool teams);

/* Stands a body on a tile, with no shield. A match offers nobody else such a way in. */
Body *scene_put(Rig *rig, int32_t body, int32_t column, int32_t row);

/* Moves a body below the map, and takes the step that rings it out. */
void scene_drop(Rig *rig, int32_t body);

void scene_run_s(Rig *rig, double seconds);
