/* grid.h: what a body's box meets among the tiles. Every query looks only at the cells that the box
 * covers or sweeps, and takes any position. Private to the simulation. */
#pragma once

#include "sim/tilemap.h"
#include "sim/tuning.h"

/* What a run of cells holds, as bits. */
typedef enum {
    TRAIT_SOLID = 1 << 0,
    TRAIT_TOP = 1 << 1,
    TRAIT_GRIP = 1 << 2, /* a top that is not slippery */
    TRAIT_BOUNCE = 1 << 3,
    TRAIT_SPIKES = 1 << 4,
    TRAIT_CARRIES_LEFT = 1 << 5,
    TRAIT_CARRIES_RIGHT = 1 << 6,
    TRAIT_LIFTS = 1 << 7,
} Trait;

typedef struct {
    int32_t first, last; /* both included; empty if last < first */
} Span;

typedef struct {
    const TileMap *map;
    const Tuning *tuning;
    Fixed width, height; /* of the whole map */
    Span standing;       /* the columns that have not crumbled */
    uint64_t reciprocal; /* of the tile size, to find a cell without dividing */
    uint8_t traits[TILE_COUNT];
} Grid;

/* How far a box gets, as distances from 0 up to the one asked for. */
typedef struct {
    Fixed free; /* before a face stops it */
    Fixed safe; /* before it enters spikes; at most `free` */
} Reach;

Grid grid_make(const TileMap *map, const Tuning *tuning);

/* The cells that a body's box covers, with its left at `x` or its top at `y`. */
Span grid_columns(const Grid *grid, Fixed x);
Span grid_rows(const Grid *grid, Fixed y);

/* The traits of all that the box at (x, y) overlaps. Side walls count as solid. */
unsigned grid_traits_within(const Grid *grid, Fixed x, Fixed y);

/* The traits of the top faces that the feet rest on, or 0. */
unsigned grid_traits_underfoot(const Grid *grid, Fixed x, Fixed y);

/* Whether the feet would rest on a top face at the single point `x`. */
bool grid_has_floor_at(const Grid *grid, Fixed x, Fixed y);

/* A negative distance is to the left. */
Reach grid_reach_x(const Grid *grid, Fixed x, Fixed y, Fixed distance);

/* A negative distance is up. `drops` lets the box through a one-way tile that it rests on. */
Reach grid_reach_y(const Grid *grid, Fixed x, Fixed y, Fixed distance, bool drops);

typedef struct {
    bool left, right;
} Flush;

/* On which sides the box is flush with a wall. */
Flush grid_flush(const Grid *grid, Fixed x, Fixed y);

/* For a box flush with a block on `side`: the least lift that lets it go on, or 0 if that is more
 * than `max_lift` or there is no room. */
Fixed grid_lift_over(const Grid *grid, Fixed x, Fixed y, int32_t side, Fixed max_lift);

/* For a box flush with a ceiling: the shortest slide round it within head_nudge, or 0. Of two equal
 * ones it gives the one to `preferred_side`. */
Fixed grid_slide_round(const Grid *grid, Fixed x, Fixed y, int32_t preferred_side);
