/* viewport.h: the part of the stage that is on a player's screen. */
#pragma once

/* In the stage's pixels. */
typedef struct {
    float x, y, width, height;
} Viewport;
