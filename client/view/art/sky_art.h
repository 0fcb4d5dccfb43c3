/* sky_art.h: the pictures that the sky is put together from. */
#pragma once

#include "view/art/scenery.h"
#include "view/draw/sketch.h"

/* The sky is laid out for an output of this height. */
enum { SKY_HEIGHT = 720, BACKCLOTH_HEIGHT = 620, PANEL_PIXELS = 512 };

typedef enum { FAR_PEAKS, FAR_CLOUDS, NEAR_PEAKS, NEAR_CLOUDS, FRONT_CLOUDS, RANGE_COUNT } RangeId;

/* A recipe for the sprite cache. */
typedef struct {
    int32_t scenery;
    int32_t part;
    float scale;  /* pixels in a length of the layout */
    float period; /* the pixels after which the picture repeats */
} SkyPiece;

/* The backcloth is all that is far off: the sky's colour, stars, sun, and the far peaks and clouds.
 * Being opaque, it is several times cheaper to copy than those would be to blend. `part` counts
 * panels of it from the left. */
bool sky_sketch_panel(Sketch *sketch, const void *piece);

/* `part` is a RangeId. The origin is at its foot, below which range_color goes on. */
bool sky_sketch_range(Sketch *sketch, const void *piece);
Color range_color(Scenery scenery, RangeId range);
float range_height(RangeId range);

/* A small, high cloud. Each `part` has another size. */
bool sky_sketch_wisp(Sketch *sketch, const void *piece);
