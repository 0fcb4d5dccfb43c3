/* atlas.h: shares out one square texture among many small pictures, which come and go.
 *
 * The square is cut into shelves across its width. A picture takes the first gap on a shelf of
 * about its own height, and a shelf that empties is given back. */
#pragma once

#include "platform/canvas.h"

enum { ATLAS_SIDE = 2048, ATLAS_GRAIN = 8, ATLAS_CELLS = ATLAS_SIDE / ATLAS_GRAIN };

/* Lengths are in cells of ATLAS_GRAIN pixels. */
typedef struct {
    int32_t height; /* 0 if no shelf starts at this row */
    int32_t used;
    bool taken[ATLAS_CELLS];
} Shelf;

/* Start with zeroes. */
typedef struct {
    Shelf shelves[ATLAS_CELLS]; /* by their top row */
} Atlas;

/* Returns an empty rectangle if there is no room. */
PixelRect atlas_take(Atlas *atlas, int32_t width, int32_t height);
void atlas_give_back(Atlas *atlas, PixelRect place);
