/* canvas.h: tiles painted at any coordinates, before the map's bounds are known. */
#pragma once

#include "maps/stage.h"

typedef struct {
    int64_t left, top, right, bottom; /* half-open */
} CellBox;

/* A cell holds both terrain (solid, ice and so on) and a mark (a spawn, a slime or the hill), so
 * that painting one never silently wipes out the other. */
typedef struct {
    CellBox bounds; /* empty until something is painted or included */
    bool has_solid, has_spawn;
    uint16_t *cells;
} Canvas;

bool canvas_init(Canvas *canvas, Error *error);
void canvas_free(Canvas *canvas);

/* Both fail if the bounds would outgrow the largest map. */
bool canvas_include(Canvas *canvas, int64_t x, int64_t y, Error *error);
bool canvas_paint(Canvas *canvas, int64_t x, int64_t y, Tile tile, Error *error);

bool canvas_contains(const Canvas *canvas, int64_t x, int64_t y);
bool canvas_has_terrain(const Canvas *canvas, int64_t x, int64_t y);

/* Where the hill overlaps terrain, the terrain wins. If that buries the whole hill, the hill moves
 * to the surface above. A spawn or a slime inside terrain is an error. */
bool canvas_to_stage(const Canvas *canvas, Stage *stage, Error *error);
