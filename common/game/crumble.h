/* crumble.h: a stage that falls away, column by column, from both edges toward the middle. */
#pragma once

#include "game/scoreboard.h"

typedef struct {
    int32_t start_s, span_s; /* when it starts, and how long it then takes; the span is not 0 */
    int32_t bare_columns;    /* at each edge with nothing to stand on, on which no time is spent */
} Crumble;

/* Reads the whole map, so call it once for a stage. */
Crumble crumble_plan(const TileMap *map, int32_t start_s, int32_t span_s);

/* Removes the columns that are due by now, and marks in `status` those that will follow soon. */
void crumble_apply(const Crumble *crumble, int32_t elapsed_s, TileMap *map, MatchStatus *status);
