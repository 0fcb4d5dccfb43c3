/* map_text.h: the native map format. */
#pragma once

#include "maps/stage.h"

#include <stdio.h>

/* Offered each line outside the map block that is not the map format's own, so that a scenario can
 * be a map with more kinds of line. On failure it sets only the cause; the reader adds the place.
 */
typedef struct {
    bool (*read)(void *context, const char *keyword, char *rest, int line, Error *error);
    void *context;
} MapTextExtension;

/* Parses decoded text, cutting it in place. `file` is for messages, and names a map that has no
 * name line. `extension` may be NULL. With `tuning`, it also runs stage_prepare, and reports a mark
 * with no room at its line. */
bool map_text_read(Stage *stage, char *text, const char *file, const Tuning *tuning,
                   const MapTextExtension *extension, Error *error);

void map_text_write(const Stage *stage, FILE *out);
