/* sky.h: all that is behind the stage, and the swells of cloud, leaves or sand under it. */
#pragma once

#include "view/art/palette.h"
#include "view/draw/painter.h"

typedef struct {
    Backdrop backdrop;
    double seconds;
    float travel;   /* how far right the camera has moved, in heights of the output */
    float altitude; /* of the camera: 0 at the foot of the stage, 1 far above it */
    float lift;     /* how far above the output's foot the stage ends, in heights of the output */
} Outlook;

/* Fills the whole output. */
void sky_draw(Painter *painter, const Outlook *outlook);

/* Swells whose tops are at about `top`, in pixels, and which fill the output below that. */
void sky_draw_foreground(Painter *painter, const Outlook *outlook, float top);
