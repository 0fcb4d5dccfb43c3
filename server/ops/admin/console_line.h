/* console_line.h: a line that somebody has typed into a game panel, as an admin command's words. */
#pragma once

#include "base/error.h"

#include <jansson.h>

/* Returns a list, which is empty for a blank line, or NULL for a quote that is not closed. It
 * overwrites parts of `line`.
 *
 * A word that starts with a quote ends at the next such quote before a space, so apostrophes need
 * no care, and there are no escapes. All that follows `say` and its --room is one word. */
json_t *console_line_words(char *line, Error *error);
