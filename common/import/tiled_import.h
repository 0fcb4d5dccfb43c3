/* tiled_import.h: what the parts of the Tiled importer share while they paint one map. */
#pragma once

#include "import/canvas.h"
#include "import/tiled_links.h"

/* The most cells that a map's layers may unpack and its objects may cover, added together. Without
 * it a small compressed file could take very long to import. */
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

/* Counts a block of cells against TILED_MAX_CELLS, and blames `node` if it is too much. */
bool tiled_spend_cells(TiledImport *import, const TiledNode *node, int64_t width, int64_t height,
                       Error *error);
