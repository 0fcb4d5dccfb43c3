/* camera.h: frames a small stage whole, and follows the players on a large one. */
#pragma once

#include "view/world/lens.h"
#include "view/world/shot.h"

/* In units. The camera keeps the stage out from under the HUD's clock and scores. */
enum { CAMERA_TOP_BAR = 64 };

/* Zero is a camera that jumps to its first subject. */
typedef struct {
    bool placed;
    Rect output;
    Point middle;        /* of the picture below the bar, on the stage */
    float zoom;          /* as in Lens */
    int32_t zoom_step;   /* 0 is the closest */
    Rect subject;        /* what it keeps in view */
    float subject_age_s; /* since the subject was last seen */
    int32_t extra;       /* whom it watches while it has nobody to follow */
} Camera;

/* `follow_slot` is as in WorldViewOptions. */
Lens camera_aim(Camera *camera, const Painter *painter, const Shot *shot, int32_t follow_slot,
                float elapsed_s);

/* Puts `focus`, a place on the stage, in the middle of `window`, which is in units. */
Lens camera_close_up(const Painter *painter, const Shot *shot, Rect window, Point focus);
