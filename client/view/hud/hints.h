/* hints.h: the controls, for a first match. Each move is ticked off when it is used; then the
 * other keys show for a while, and the hints go. */
#pragma once

#include "view/hud/parts.h"

typedef enum { HINT_MOVE, HINT_JUMP, HINT_DASH, HINT_BACKSTEP, HINT_DROP, HINT_COUNT } Hint;

/* Start with zeroes. */
typedef struct {
    bool used[HINT_COUNT];
    float used_age[HINT_COUNT];
    struct {
        bool free_on_ground;
        float speed;
    } last_seen[MAX_SEATS];
    float learnt_age; /* since the last of those that every map allows was used */
} Hints;

void hints_cue(Hints *hints, const Scene *scene, const Cue *cue);
void hints_update(Hints *hints, const Scene *scene, const HudKeys *keys, float elapsed_s);
void hints_draw(const Hints *hints, const HudFrame *frame, Rect row);
