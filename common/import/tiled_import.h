/* tiled_import.h: what the parts of the Tiled importer share while they paint one map. */
#pragma once

#include "import/canvas.h"
#include "import/tiled_links.h"

/* Cells unpacked or covered by objects, in all. It bounds the time that a small file can take. */
enum { TILED_MAX_CELLS = 32 << 20 };

typedef struct {
    double tile_width, tile_height; /* in Tiled's pixels */
    bool infinite;
    TiledLinks links;
    TiledTilesets tilesets;
    Canvas canvas;
    int64_t cells_used;
} TiledImport;

/* A layer, with what it inherits from its groups. */
typedef struct {
    const TiledNode *node;
    TiledKind kind;
    double offset_x, offset_y;
} TiledLayer;

typedef struct {
    bool has_tiles;
    bool has_unclear_tiles; /* which neither their class nor the layer explains; not painted */
} TiledLayerContent;

bool tiled_paint_tiles(TiledImport *import, const TiledLayer *layer, TiledLayerContent *content,
                       Error *error);
bool tiled_paint_objects(TiledImport *import, const TiledLayer *layer, Error *error);

static inline bool tiled_spend_cells(TiledImport *import, const TiledNode *node, int64_t width,
                                     int64_t height, Error *error) {
    /* A turned object or a padded chunk may overhang the largest map. */
    enum { MAX_SIDE = 2 * TILEMAP_MAX_SIDE };
    if (width > MAX_SIDE || height > MAX_SIDE)
        return tiled_fail(node, error, "it is larger than %d x %d tiles; make it smaller",
                          TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE);
    import->cells_used += width * height;
    if (import->cells_used <= TILED_MAX_CELLS) return true;
    return tiled_fail(node, error,
                      "the layers hold over %d cells in all; merge some, or call them 'decoration'",
                      TILED_MAX_CELLS);
}
