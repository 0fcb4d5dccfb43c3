/* json_outline.h: a Tiled JSON file without its bulk, so that Jansson can parse it in little
 * memory.
 *
 * Jansson takes about 40 bytes for each number in a list, so the cells of one large layer would
 * cost 40 MiB. The outline is the same JSON, line for line, but each "data" member that is a plain
 * list of ids or a base64 string is replaced by its place in the original text. */
#pragma once

#include "import/map_memory.h"

#include <jansson.h>

typedef struct {
    char *text;
    const char *original;
    size_t original_size;
    size_t counted; /* against the memory limit: the text, and the most that parsing it takes */
} JsonOutline;

/* Borrows `original`. Fails if the outline could not be parsed within the memory limit. */
bool json_outline_make(JsonOutline *outline, const char *original, MapMemory *memory, Error *error);
void json_outline_free(JsonOutline *outline, MapMemory *memory);

/* What stood between the brackets or quotes that `value` replaces, or NULL if it replaces none. */
const char *json_outline_find(const JsonOutline *outline, const json_t *value, size_t *size);
