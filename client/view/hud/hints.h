/* hints.h: the controls, in a row for each seat. A move is ticked off when that seat's player uses
 * it, and the row goes when all are. The first seat then sees the other keys for a while. */
#pragma once

#include "view/hud/parts.h"

typedef enum { HINT_MOVE, HINT_JUMP, HINT_DASH, HINT_BACKSTEP, HINT_DROP, HINT_COUNT } Hint;

typedef struct {
    bool used[HINT_COUNT];
    float used_age[HINT_COUNT];
    bool was_free_on_ground;
    float last_speed;
    float learnt_age; /* since the last of those that every map allows was used */
} SeatHints;

/* Start with zeroes. */
typedef struct {
    SeatHints seats[MAX_SEATS];
} Hints;

void hints_cue(Hints *hints, const Scene *scene, const Cue *cue);
void hints_update(Hints *hints, const Scene *scene, const HudOptions *options, float elapsed_s);

/* A lone player's go on both sides of `card` if they fit, where the camera keeps no floor or
 * spikes. Otherwise they go in `row`, and further rows above it. */
void hints_draw(const Hints *hints, const HudFrame *frame, Rect row, Rect card);

/* Whether the first seat has been through all of its hints. */
bool hints_are_learnt(const Hints *hints);
