/* map_file.h: loads a map in any format: built in, native, CSV or Tiled.
 *
 * This is the folder's entry point. A Tiled map is parsed into a tree (tiled_parse) and goes on to
 * tiled_map. That loads its tilesets (tiled_links), surveys its layers (tiled_tiles and
 * tiled_objects), decides which are ground (tiled_plan), paints them onto a canvas, and turns the
 * canvas into a stage.
 */
#pragma once

#include "import/linked_files.h"
#include "import/map_report.h"
#include "maps/stage.h"

#include <stddef.h>
#include <stdio.h>

/* `source` is a built-in map's id, or the path of a native, Tiled or CSV map. Gives a prepared
 * stage that the caller frees. */
bool map_file_load(Stage *stage, const char *source, const Tuning *tuning, Error *error);

/* The same, and it fills `report`, also after a failure. */
bool map_file_import(Stage *stage, const char *source, const Tuning *tuning, MapReport *report,
                     Error *error);

/* map_file_import that may take `extra_memory` bytes beyond MAP_MEMORY_LIMIT. It is for converting
 * a map, never for a process that has players on it. */
bool map_file_import_large(Stage *stage, const char *source, const Tuning *tuning,
                           size_t extra_memory, MapReport *report, Error *error);

/* map_file_import for bytes in memory. `path` names them in messages, and links start from it. */
bool map_file_parse(Stage *stage, const uint8_t *bytes, size_t size, const char *path,
                    const LinkedFiles *links, const Tuning *tuning, MapReport *report,
                    Error *error);

/* Writes the stage in the native format. */
void map_file_write(const Stage *stage, FILE *out);
