#include "import/canvas.h"

#include "import/map_memory.h"

#include <stdlib.h>
#include <string.h>

/* A cell holds its terrain in its low byte, and its mark in its high byte. */
enum { MARK_SHIFT = 8, TERRAIN_MASK = (1 << MARK_SHIFT) - 1 };
_Static_assert(TILE_COUNT <= TERRAIN_MASK + 1, "a tile fits in a byte");
_Static_assert((TILEMAP_MAX_SIDE & (TILEMAP_MAX_SIDE - 1)) == 0, "negative coordinates wrap");

/* Coordinates wrap round. The bounds are never wider than the store, so no two cells meet. */
static size_t index_of(int64_t x, int64_t y) {
    return (size_t)((uint64_t)y % TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE +
                    (uint64_t)x % TILEMAP_MAX_SIDE);
}

static uint16_t *cell_at(const Canvas *canvas, int64_t x, int64_t y) {
    return &canvas->cells[index_of(x, y)];
}

bool canvas_init(Canvas *canvas, Error *error) {
    size_t count = (size_t)TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE;
    *canvas = (Canvas){.cells = calloc(count, sizeof *canvas->cells), .traces = calloc(count, 1)};
    return (canvas->cells && canvas->traces) || map_memory_ran_out(error);
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
    free(canvas->traces);
}

void canvas_trace(Canvas *canvas, int64_t x, int64_t y, unsigned traces) {
    canvas->traces[index_of(x, y)] |= (uint8_t)traces;
}

bool canvas_has_trace(const Canvas *canvas, int64_t x, int64_t y, CanvasTrace trace) {
    return canvas->traces[index_of(x, y)] & trace;
}

CanvasOverlap canvas_overlap(const Canvas *canvas, CanvasTrace tiles) {
    CellBox box = canvas->bounds;
    if (box.left == box.right) box = (CellBox){0, 0, TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE};
    CanvasOverlap overlap = {0};
    for (int64_t y = box.top; y < box.bottom; y++) {
        for (int64_t x = box.left; x < box.right; x++) {
            bool is_covered = canvas_has_trace(canvas, x, y, TRACE_OBJECT);
            bool is_tile = canvas_has_trace(canvas, x, y, tiles);
            bool is_top = is_tile && y > box.top && !canvas_has_trace(canvas, x, y - 1, tiles);
            overlap.covered += is_covered;
            overlap.covered_tiles += is_covered && is_tile;
            overlap.tops += is_top;
            overlap.covered_tops += is_covered && is_top;
        }
    }
    return overlap;
}

bool canvas_contains(const Canvas *canvas, int64_t x, int64_t y) {
    const CellBox *box = &canvas->bounds;
    return x >= box->left && x < box->right && y >= box->top && y < box->bottom;
}

static bool canvas_include(Canvas *canvas, int64_t x, int64_t y, Error *error) {
    if (canvas_contains(canvas, x, y)) return true;
    CellBox box = canvas->bounds;
    if (box.left == box.right) box = (CellBox){x, y, x, y};
    if (x < box.left) box.left = x;
    if (y < box.top) box.top = y;
    if (x >= box.right) box.right = x + 1;
    if (y >= box.bottom) box.bottom = y + 1;
    if (box.right - box.left > TILEMAP_MAX_SIDE || box.bottom - box.top > TILEMAP_MAX_SIDE)
        return error_set(error, "tile %lld, %lld makes the map larger than %d x %d; erase it",
                         (long long)x, (long long)y, TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE);
    canvas->bounds = box;
    return true;
}

bool canvas_paint(Canvas *canvas, int64_t x, int64_t y, Tile tile, bool is_certain, Error *error) {
    if (!canvas_include(canvas, x, y, error)) return false;
    if (!is_certain && canvas_has_trace(canvas, x, y, TRACE_CERTAIN)) return true;
    if (is_certain && tile_is_terrain(tile)) canvas_trace(canvas, x, y, TRACE_CERTAIN);
    uint16_t *cell = cell_at(canvas, x, y);
    if (tile_is_terrain(tile))
        *cell = (uint16_t)((*cell & ~TERRAIN_MASK) | (int)tile);
    else if (tile != TILE_HILL || *cell >> MARK_SHIFT == TILE_EMPTY)
        *cell = (uint16_t)((*cell & TERRAIN_MASK) | (int)tile << MARK_SHIFT);
    canvas->has_solid |= tile == TILE_SOLID;
    canvas->has_footing |= TILE_RULES[tile].has_top;
    canvas->has_spawn |= tile_is_spawn(tile);
    return true;
}

bool canvas_has_terrain(const Canvas *canvas, int64_t x, int64_t y) {
    return canvas_contains(canvas, x, y) && (*cell_at(canvas, x, y) & TERRAIN_MASK);
}

/* Marks the first tile above each piece of ground that has the hill drawn on it. */
static void raise_buried_hill(const Canvas *canvas, TileMap *map) {
    for (int32_t column = 0; column < map->width; column++) {
        bool is_buried = false;
        for (int32_t row = map->height - 1; row >= 0; row--) {
            uint16_t cell =
                *cell_at(canvas, canvas->bounds.left + column, canvas->bounds.top + row);
            if (is_buried && cell == TILE_EMPTY) map->cells[row * map->width + column] = TILE_HILL;
            is_buried = (cell & TERRAIN_MASK) && (is_buried || cell >> MARK_SHIFT == TILE_HILL);
        }
    }
}

bool canvas_to_stage(const Canvas *canvas, Stage *stage, Error *error) {
    CellBox box = canvas->bounds;
    if (box.left == box.right) return error_set(error, "the map is empty; paint some tiles");
    if (!stage_init(stage, (int32_t)(box.right - box.left), (int32_t)(box.bottom - box.top), error))
        return false;
    uint8_t *out = stage->map.cells;
    for (int64_t y = box.top; y < box.bottom; y++) {
        for (int64_t x = box.left; x < box.right; x++) {
            uint16_t cell = *cell_at(canvas, x, y);
            uint8_t terrain = (uint8_t)(cell & TERRAIN_MASK), mark = (uint8_t)(cell >> MARK_SHIFT);
            if (terrain && mark && mark != TILE_HILL)
                return error_set(error,
                                 "the spawn or slime at tile %lld, %lld has no room; move it to "
                                 "an empty tile",
                                 (long long)x, (long long)y);
            *out++ = terrain ? terrain : mark;
        }
    }
    if (!memchr(stage->map.cells, TILE_HILL, (size_t)(out - stage->map.cells)))
        raise_buried_hill(canvas, &stage->map);
    return true;
}
