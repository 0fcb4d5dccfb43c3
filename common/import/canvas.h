/* canvas.h: tiles painted at any coordinates, before the map's bounds are known. */
#pragma once

#include "maps/stage.h"

typedef struct {
    int64_t left, top, right, bottom; /* half-open */
} CellBox;

/* Terrain and marks are kept apart, so that neither silently wipes out the other. */
typedef struct {
    CellBox bounds; /* empty until something is painted or included */
    bool has_solid, has_spawn;
    uint8_t *cells;
} Canvas;

bool canvas_init(Canvas *canvas, Error *error);
void canvas_free(Canvas *canvas);

/* Both fail if the bounds would outgrow the largest map. */
bool canvas_include(Canvas *canvas, int64_t x, int64_t y, Error *error);
bool canvas_paint(Canvas *canvas, int64_t x, int64_t y, Tile tile, Error *error);

bool canvas_contains(const Canvas *canvas, int64_t x, int64_t y);
bool canvas_has_terrain(const Canvas *canvas, int64_t x, int64_t y);

/* The hill gives way to terrain, and moves on top of it if none would be left. Any other mark in
 * terrain is refused. */
bool canvas_to_stage(const Canvas *canvas, Stage *stage, Error *error);
