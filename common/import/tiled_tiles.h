/* tiled_tiles.h: paints a tile layer onto the canvas. */
#pragma once

#include "import/tiled_import.h"

typedef struct {
    bool has_tiles;
    bool has_unclear_tiles; /* Neither they nor the layer have a kind, so they were left out. */
} TiledLayerContent;

/* A tile takes its kind from its own class, or else from the layer. `content` starts zeroed. */
bool tiled_tiles_paint(TiledImport *import, const TiledLayer *layer, TiledLayerContent *content,
                       Error *error);
