/* result.h: the end of a match: the winner, a podium and the vote for the next map. */
#pragma once

#include "view/hud/parts.h"

/* Where each choice was drawn. */
typedef struct {
    int32_t count;
    Rect boxes[BALLOT_MAX_CHOICES];
} BallotBoxes;

/* Returns the panel's place. */
Rect result_draw(const HudFrame *frame, BallotBoxes *ballot);
