/* ranking.h: the players in the order that every list of the HUD shows them. */
#pragma once

#include "netcode/scene.h"

typedef struct {
    int32_t count; /* of all but the spectators */
    int32_t slots[MATCH_SLOTS];
    int32_t places[MATCH_SLOTS]; /* by slot, from 1; equal scores share one; 0 for a spectator */
    int32_t queued; /* this many at the end of `slots` wait for a duel, the next one first */
} Ranking;

/* Start with zeroes. Keeping it from frame to frame makes sorting cheap. */
void ranking_update(Ranking *ranking, const Scene *scene);
