/* map_entry.h: one entry of --map, which is MAP, MAP:MODE or MAP:MODE+teams. */
#pragma once

#include "base/os/os.h"
#include "host/config.h"

typedef struct {
    char map[PATH_SIZE]; /* a built-in map's id, or a path */
    EntryMode mode;
} MapEntry;

/* If a file has the whole text as its name, it is that file, colon and all. It fails only for a
 * map that exists, followed by something that is no mode. */
bool map_entry_parse(MapEntry *entry, const char *text, Error *error);

/* Whether the text is a built-in map's id, a colon and more. */
bool map_entry_starts_with_builtin(const char *text);
