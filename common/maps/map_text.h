/* map_text.h: the native map format. */
#pragma once

#include "maps/stage.h"

enum { MAP_TEXT_MAX_EXTRA_KEYWORDS = 8 };

/* More kinds of line outside the map block, so that a scenario can be a map with its own lines. */
typedef struct {
    const char *keywords[MAP_TEXT_MAX_EXTRA_KEYWORDS]; /* the unused ones are NULL */
    /* `keyword` is an index. On failure it sets only the cause; the reader adds the place. */
    bool (*read)(void *context, int keyword, char *rest, int line, Error *error);
    void *context;
} MapTextExtension;

/* Parses decoded text, cutting it in place. `file` is for messages, and names a map that has no
 * name line. `extension` may be NULL. With `tuning`, it also runs stage_prepare, and reports a mark
 * with no room at its line. An extended map is for no match, so it is given no spawns; its lines
 * may change `*tuning`, which is read last. On failure there is nothing to free. */
bool map_text_read(Stage *stage, char *text, const char *file, const Tuning *tuning,
                   const MapTextExtension *extension, Error *error);
