/* result.h: the end of a match: the winner, everybody's place, the awards and the vote. */
#pragma once

#include "view/hud/parts.h"

/* Where its parts were drawn. Zeroed, none was. */
typedef struct {
    Rect panel;
    Rect window; /* shows the map, and the caller may draw the last ring-out over it */
    int32_t choice_count;
    Rect choices[BALLOT_MAX_CHOICES];
} ResultBoxes;

ResultBoxes result_draw(const HudFrame *frame);
