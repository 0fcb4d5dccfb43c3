/* tile_art.h: the picture of one cell, which depends on the cells around it. */
#pragma once

#include "view/art/palette.h"
#include "view/draw/sketch.h"

enum { TILE_MAX_DOOM = 3 };

/* A tile that moves has this many pictures. Its look's `variant` says which, and the caller sets
 * it. */
enum { TILE_FRAMES = 8, TILE_CYCLES_PER_S = 4 };

static inline bool tile_is_animated(Tile tile) {
    return TILE_RULES[tile].carries != 0 || TILE_RULES[tile].lifts;
}

/* A recipe for the sprite cache. */
typedef struct {
    int32_t pixels; /* of a side */
    int32_t backdrop, tile, variant;
    uint32_t joined; /* a bit for each neighbour that continues its outline */
    uint32_t alike;  /* and for each that is the same tile */
    int32_t doom;    /* 0, or from 1 to TILE_MAX_DOOM how hot it glows before it falls */
} TileLook;

/* What a cell shows: walls are solid, the bottom row goes on down, and marks are empty. */
Tile tile_shown_at(const TileMap *map, int32_t column, int32_t row);

TileLook tile_look_at(const TileMap *map, int32_t column, int32_t row, Backdrop backdrop,
                      int32_t pixels);

/* The origin of both is the cell's top left. The trim is what grows on it or hangs from it. */
bool tile_sketch(Sketch *sketch, const void *look);
bool tile_has_trim(const TileLook *look);
bool tile_sketch_trim(Sketch *sketch, const void *look);

/* One colour that stands for the tile. */
Color tile_color(Tile tile, Backdrop backdrop);
