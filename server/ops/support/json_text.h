/* json_text.h: text into JSON, and JSON out. */
#pragma once

#include "net/player_key.h"

#include <jansson.h>

enum { JSON_ONE_LINE = JSON_COMPACT | JSON_REAL_PRECISION(10) };

/* json_string that also takes invalid UTF-8, such as a file's name, by cleaning it. */
json_t *json_text(const char *text);

/* The same, but null for empty text. */
json_t *json_text_or_null(const char *text);

/* Null for an id that is not set. */
json_t *json_player_id(PlayerId id);
/* An object's string, or "" if it has none by that key. */
const char *json_text_at(const json_t *object, const char *key);

/* Prints one line on standard output. */
void json_print_line(const json_t *value);
