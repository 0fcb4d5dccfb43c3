/* landscape.h: the shapes that make one backdrop differ from another. Lengths are those of a sky
 * that is SKY_HEIGHT high. */
#pragma once

#include "sim/rng.h"
#include "view/art/palette.h"
#include "view/draw/sketch.h"

enum { SKY_HEIGHT = 720, BACKCLOTH_HEIGHT = 620 };

/* One of a row: a peak, a tree, a tower. */
typedef struct {
    Point foot;
    float height;
    Color color, lit; /* its shaded side, and the side towards the light */
    const Palette *palette;
    Rng rng; /* for its own details */
} Landmark;

typedef struct {
    void (*sketch)(Sketch *sketch, Landmark *landmark);
    float height; /* of the tallest, which nothing of the row may pass */
    float spacing;
} LandmarkRow;

typedef struct {
    /* All that is behind the far row, over the sky's colour. It repeats after `period`. */
    void (*sketch_heavens)(Sketch *sketch, const Palette *palette, float period);
    LandmarkRow far, near;
    /* The rows stand in swells: of cloud, leaves, snow or sand. This is their width to their
     * height.
     */
    float swell_stretch;
    bool flows; /* whether the swells move by themselves */
    /* Something small that drifts by, within DRIFTER_BOUNDS. `variant` counts from 0. */
    void (*sketch_drifter)(Sketch *sketch, const Palette *palette, int32_t variant);
} Landscape;

#define DRIFTER_BOUNDS ((Rect){-110, -56, 220, 56})

extern const Landscape LANDSCAPES[BACKDROP_COUNT];
