/* tiled_layers.h: lists a map's layers, each with the names and offsets of its groups applied. */
#pragma once

#include "import/tiled_import.h"

/* Fills `import->layers`, which the caller frees even after a failure. */
bool tiled_layers_read(TiledImport *import, const TiledNode *map, Error *error);
