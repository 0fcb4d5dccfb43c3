/* sky_art.h: the pictures that the sky is put together from. */
#pragma once

#include "view/art/landscape.h"

enum { PANEL_PIXELS = 512, FRONT_SHADES = 5 };

/* From back to front. Rows of landmarks stand in swells, and the front swells come in darker and
 * darker shades. */
typedef enum {
    FAR_ROW,
    FAR_SWELLS,
    NEAR_ROW,
    NEAR_SWELLS,
    FRONT_SWELLS,
    RANGE_COUNT = FRONT_SWELLS + FRONT_SHADES,
} RangeId;

/* A recipe for the sprite cache. */
typedef struct {
    int32_t backdrop;
    int32_t part;
    float scale;  /* pixels in a length of the layout */
    float period; /* the pixels after which the picture repeats */
} SkyPiece;

/* The backcloth is all that is far off: the sky's colour, the heavens, and the far row and swells.
 * Being opaque, it is several times cheaper to copy than those would be to blend. `part` counts
 * panels of it from the left. */
bool sky_sketch_panel(Sketch *sketch, const void *piece);

/* Fills an open sketch with the backcloth. */
void sky_fill_with_backcloth(Sketch *sketch, Backdrop backdrop);

/* `part` is a RangeId. The origin is at its foot, below which range_color goes on. */
bool sky_sketch_range(Sketch *sketch, const void *piece);
Color range_color(Backdrop backdrop, RangeId range);
float range_height(Backdrop backdrop, RangeId range);

/* Each `part` has another size. */
bool sky_sketch_drifter(Sketch *sketch, const void *piece);
