/* map_file.h: a map from wherever an operator keeps it. */
#pragma once

#include "maps/stage.h"

#include <stddef.h>

/* For each file, and for a map's tilesets and templates together. */
enum { MAP_FILE_MAX_SIZE = 32 << 20 };

/* `source` is a built-in map's id, or the path of a native, Tiled or CSV map. Gives a prepared
 * stage that the caller frees. */
bool map_file_load(Stage *stage, const char *source, const Tuning *tuning, Error *error);

/* Supplies the tilesets and templates that a Tiled map names, as file_read_text would. */
typedef struct {
    char *(*read_text)(void *context, const char *path, Error *error);
    void *context;
} LinkedFiles;

/* map_file_load for bytes in memory. `path` names them in messages, and links start from it. */
bool map_file_parse(Stage *stage, const uint8_t *bytes, size_t size, const char *path,
                    const LinkedFiles *links, const Tuning *tuning, Error *error);
