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
    bool has_solid, has_footing, has_spawn;
    uint16_t *cells;
    uint8_t *traces;
} Canvas;

/* What a cell has held, apart from its tile. These are bits. */
typedef enum {
    TRACE_TILE = 1,    /* a tile that might be ground */
    TRACE_FLOOR = 2,   /* such a tile, in a layer with a floor's name */
    TRACE_OBJECT = 4,  /* a solid object */
    TRACE_CERTAIN = 8, /* terrain that no guess may paint over */
    TRACE_ANY = 16,    /* a tile that is not named by Ringout, even in a layer of scenery */
} CanvasTrace;

/* Counts of cells. A top is a tile with none above it. */
typedef struct {
    int64_t covered, covered_tiles, tops, covered_tops;
} CanvasOverlap;

bool canvas_init(Canvas *canvas, Error *error);
void canvas_free(Canvas *canvas);

/* Fails if the bounds would outgrow the largest map. */
bool canvas_paint(Canvas *canvas, int64_t x, int64_t y, Tile tile, bool is_certain, Error *error);

/* A trace does not widen the bounds. */
void canvas_trace(Canvas *canvas, int64_t x, int64_t y, unsigned traces);
bool canvas_has_trace(const Canvas *canvas, int64_t x, int64_t y, CanvasTrace trace);

/* How the solid objects cover the cells that have the trace `tiles`. */
CanvasOverlap canvas_overlap(const Canvas *canvas, CanvasTrace tiles);

bool canvas_contains(const Canvas *canvas, int64_t x, int64_t y);
bool canvas_has_terrain(const Canvas *canvas, int64_t x, int64_t y);

/* Where the hill overlaps terrain, the terrain wins. If that buries the whole hill, the hill moves
 * to the surface above. A spawn or a slime inside terrain is an error. */
bool canvas_to_stage(const Canvas *canvas, Stage *stage, Error *error);
