#include "import/tiled_tiles.h"

#include "import/tiled_cells.h"

#include <math.h>
#include <stdlib.h>

/* A layer that was nudged by less than this share of a tile still lies on the grid. */
#define GRID_TOLERANCE 0.25

typedef struct {
    TiledImport *import;
    const TiledLayer *layer;
    TiledLayerContent *content;
    const TiledNode *data;
} Brush;

/* The whole of a finite layer, or one chunk of an infinite one. */
typedef struct {
    int64_t x, y, width, height;
} Block;

static bool is_off_grid(double tiles) {
    return fabs(tiles - round(tiles)) > GRID_TOLERANCE;
}

static bool check_paintable(const Brush *brush, const TiledKind *kind, Error *error) {
    const TiledLayer *layer = brush->layer;
    /* Only the tile's own class is checked here. An unclear layer name is left to the caller,
     * because it does no harm in a map that has only one layer. */
    if (kind->node != layer->kind.node && !tiled_kind_check(kind, error)) return false;
    if (kind->tile == TILE_EMPTY) return true;
    if (!is_off_grid(layer->offset_x / brush->import->tile_width) &&
        !is_off_grid(layer->offset_y / brush->import->tile_height))
        return true;
    return tiled_fail(layer->node, error,
                      "its offset of %g, %g px puts it between tiles; offset it by whole tiles",
                      layer->offset_x, layer->offset_y);
}

static bool paint_ids(const Brush *brush, Block block, const uint32_t *ids, Error *error) {
    TiledImport *import = brush->import;
    int64_t left = block.x + llround(brush->layer->offset_x / import->tile_width);
    int64_t top = block.y + llround(brush->layer->offset_y / import->tile_height);
    uint32_t last_id = 0;
    TiledKind kind = {0};
    for (int64_t i = 0; i < block.width * block.height; i++) {
        if (ids[i] == 0) continue;
        if (ids[i] != last_id) {
            last_id = ids[i];
            kind = tiled_kind_of_tile(&import->tilesets, last_id);
            kind = tiled_kind_or(kind, brush->layer->kind);
            if (!check_paintable(brush, &kind, error)) return false;
            brush->content->has_tiles = true;
            brush->content->has_unclear_tiles |= !kind.known;
        }
        if (kind.tile != TILE_EMPTY && !canvas_paint(&import->canvas, left + i % block.width,
                                                     top + i / block.width, kind.tile, error))
            return tiled_fail(brush->layer->node, error, "%s", error->text);
    }
    return true;
}

static bool read_block(const TiledNode *node, Block *block, Error *error) {
    return tiled_integer(node, "x", INT32_MIN, INT32_MAX, &block->x, error) &&
           tiled_integer(node, "y", INT32_MIN, INT32_MAX, &block->y, error) &&
           tiled_integer(node, "width", 0, INT32_MAX, &block->width, error) &&
           tiled_integer(node, "height", 0, INT32_MAX, &block->height, error);
}

static bool paint_block(const Brush *brush, const TiledNode *holder, Error *error) {
    Block block = {0};
    if (!read_block(holder == brush->data ? brush->layer->node : holder, &block, error) ||
        !tiled_spend_cells(brush->import, holder, block.width, block.height, error))
        return false;
    size_t count = (size_t)(block.width * block.height);
    uint32_t *ids = calloc(count + 1, sizeof *ids);
    if (!ids) return tiled_fail(holder, error, "out of memory");
    bool painted = tiled_cells_decode(brush->data, holder, ids, count, error) &&
                   paint_ids(brush, block, ids, error);
    free(ids);
    return painted;
}

bool tiled_tiles_paint(TiledImport *import, const TiledLayer *layer, TiledLayerContent *content,
                       Error *error) {
    Brush brush = {import, layer, content, tiled_child(layer->node, "data")};
    if (!brush.data)
        return tiled_fail(layer->node, error, "it has no data; save the map again from Tiled");
    if (!import->infinite && !tiled_child(brush.data, "chunk"))
        return paint_block(&brush, brush.data, error);
    for (const TiledNode *chunk = brush.data->first_child; chunk; chunk = chunk->next_sibling)
        if (tiled_is(chunk, "chunk") && !paint_block(&brush, chunk, error)) return false;
    return true;
}
