/* placings.h: how a match has ended for each player: their places, and the awards. */
#pragma once

#include "view/hud/parts.h"

typedef struct {
    int32_t slot;
    int32_t place; /* from 1, and shared by equal scores; 0 for one who only waited for a duel */
} Placing;

typedef struct {
    int32_t count, contenders; /* those with a place come first */
    Placing rows[MATCH_SLOTS];
} Placings;

/* The winner is first and alone, even after a sudden death or a walkover from behind. With a
 * `team`, only its players are placed. */
void placings_make(Placings *placings, const HudFrame *frame, Team team);

typedef struct {
    int32_t slot; /* one of its holders, and one at this machine if there is one */
    int32_t holders;
    Words citation;
} Award;

enum { MAX_AWARDS = 3 };

/* Returns how many there are. An award that all would share is not given. */
int32_t placings_awards(const Placings *placings, const Scene *scene, Award awards[MAX_AWARDS]);
