/* tiled_map.h: a map from the Tiled editor, as TMX or JSON. */
#pragma once

#include "import/linked_files.h"
#include "import/map_report.h"
#include "import/tiled_document.h"
#include "maps/stage.h"

/* Reads a parsed map into a zeroed stage, whose name stays empty unless the map has a `name`
 * property. The caller frees the stage, also after a failure. */
bool tiled_map_read(Stage *stage, const TiledDocument *document, const LinkedFiles *files,
                    const Tuning *tuning, MapReport *report, Error *error);
