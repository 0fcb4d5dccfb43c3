#include "import/canvas.h"

#include <stdlib.h>
#include <string.h>

/* A cell holds its terrain in its low byte, and its mark in its high byte. */
enum { MARK_SHIFT = 8, TERRAIN_MASK = (1 << MARK_SHIFT) - 1 };
_Static_assert(TILE_COUNT <= TERRAIN_MASK + 1, "a tile fits in a byte");
_Static_assert((TILEMAP_MAX_SIDE & (TILEMAP_MAX_SIDE - 1)) == 0, "negative coordinates wrap");

/* Coordinates wrap round. The bounds are never wider than the store, so no two cells meet. */
static uint16_t *cell_at(const Canvas *canvas, int64_t x, int64_t y) {
    return &canvas->cells[(uint64_t)y % TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE +
                          (uint64_t)x % TILEMAP_MAX_SIDE];
}

bool canvas_init(Canvas *canvas, Error *error) {
    *canvas = (Canvas){
        .cells = calloc((size_t)TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE, sizeof *canvas->cells)};
    return canvas->cells || error_set(error, "out of memory");
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
}

bool canvas_contains(const Canvas *canvas, int64_t x, int64_t y) {
    const CellBox *box = &canvas->bounds;
    return x >= box->left && x < box->right && y >= box->top && y < box->bottom;
}

bool canvas_include(Canvas *canvas, int64_t x, int64_t y, Error *error) {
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

bool canvas_paint(Canvas *canvas, int64_t x, int64_t y, Tile tile, Error *error) {
    if (!canvas_include(canvas, x, y, error)) return false;
    uint16_t *cell = cell_at(canvas, x, y);
    if (tile_is_terrain(tile))
        *cell = (uint16_t)((*cell & ~TERRAIN_MASK) | (int)tile);
    else if (tile != TILE_HILL || *cell >> MARK_SHIFT == TILE_EMPTY)
        *cell = (uint16_t)((*cell & TERRAIN_MASK) | (int)tile << MARK_SHIFT);
    canvas->has_solid |= tile == TILE_SOLID;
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
