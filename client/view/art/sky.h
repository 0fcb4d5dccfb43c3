/* sky.h: all that is behind the stage, and the sea of clouds under it. */
#pragma once

#include "view/art/scenery.h"
#include "view/draw/painter.h"

typedef struct {
    Scenery scenery;
    double seconds;
    float travel;   /* how far right the camera has moved, in heights of the output */
    float altitude; /* of the camera: 0 at the foot of the stage, 1 far above it */
} Outlook;

/* Fills the whole output. */
void sky_draw(Painter *painter, const Outlook *outlook);

/* Clouds whose tops are at about `top`, in pixels, and which fill the output below that. */
void sky_draw_front_clouds(Painter *painter, const Outlook *outlook, float top);
