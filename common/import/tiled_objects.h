/* tiled_objects.h: surveys an object layer, and later paints it onto the canvas. */
#pragma once

#include "import/tiled_import.h"

/* Leaves a trace of the solid objects on the canvas. The tile layers must be surveyed first. */
bool tiled_objects_survey(TiledImport *import, const TiledLayer *layer, Error *error);

/* A spawn or a slime marks the one tile at its feet. Other kinds fill the area that they cover. */
bool tiled_objects_paint(TiledImport *import, const TiledLayer *layer, Error *error);
