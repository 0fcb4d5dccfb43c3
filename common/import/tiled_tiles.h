/* tiled_tiles.h: surveys a tile layer, and later paints it onto the canvas as was planned. */
#pragma once

#include "import/tiled_import.h"

/* Fills the layer's survey, and leaves a trace of its tiles on the canvas. */
bool tiled_tiles_survey(TiledImport *import, TiledLayer *layer, Error *error);

bool tiled_tiles_paint(TiledImport *import, const TiledLayer *layer, Error *error);
