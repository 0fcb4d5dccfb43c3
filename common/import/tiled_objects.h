/* tiled_objects.h: paints an object layer onto the canvas. */
#pragma once

#include "import/tiled_import.h"

/* A spawn or a slime marks the one tile at its feet. Other kinds fill the area that they cover. */
bool tiled_objects_paint(TiledImport *import, const TiledLayer *layer, Error *error);
