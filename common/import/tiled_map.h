/* tiled_map.h: a map from the Tiled editor, as TMX or JSON. */
#pragma once

#include "import/linked_files.h"
#include "maps/stage.h"

/* Parses decoded text into a zeroed stage, whose name stays empty unless the map has a `name`
 * property. The caller frees the stage, also after a failure. */
bool tiled_map_read(Stage *stage, const char *text, const char *path, const LinkedFiles *files,
                    const Tuning *tuning, Error *error);
