/* linked_files.h: how an importer gets the files that a map refers to, and how large they may be.
 */
#pragma once

#include "base/error.h"

/* The limit on a map's own file, and also on its tilesets and templates added together. */
enum { MAP_FILE_MAX_SIZE = 32 << 20 };

/* Supplies the tilesets and templates that a Tiled map names, as file_read_text would. */
typedef struct {
    char *(*read_text)(void *context, const char *path, Error *error);
    void *context;
    bool (*is_missing)(const char *path); /* NULL if no file ever is */
} LinkedFiles;
