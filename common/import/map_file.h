/* map_file.h: loads a map in any format: built in, native, CSV or Tiled.
 *
 * This is the folder's entry point. A Tiled map goes on to tiled_map, which has it parsed into a
 * tree (tiled_parse), loads its tilesets (tiled_links), paints its layers onto a canvas
 * (tiled_tiles and tiled_objects), and turns the canvas into a stage.
 */
#pragma once

#include "import/linked_files.h"
#include "maps/stage.h"

#include <stddef.h>
#include <stdio.h>

/* `source` is a built-in map's id, or the path of a native, Tiled or CSV map. Gives a prepared
 * stage that the caller frees. */
bool map_file_load(Stage *stage, const char *source, const Tuning *tuning, Error *error);

/* map_file_load for bytes in memory. `path` names them in messages, and links start from it. */
bool map_file_parse(Stage *stage, const uint8_t *bytes, size_t size, const char *path,
                    const LinkedFiles *links, const Tuning *tuning, Error *error);

/* Writes the stage in the native format. */
void map_file_write(const Stage *stage, FILE *out);
