/* text.h: files that people write, read the same way whatever saved them. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Turns UTF-8 or UTF-16, with any line ends, into a UTF-8 string with '\n' and no byte-order mark.
 * The caller frees it. Returns NULL, naming `file` and the line, if the bytes are not such text. */
char *text_decode(const uint8_t *bytes, size_t size, const char *file, Error *error);

/* Walks a string by lines, cutting it in place. Start with {.rest = text}. */
typedef struct {
    char *rest;
    int number; /* of the line last returned, from 1 */
} TextLines;

/* Returns the next line that is not blank, trimmed, or NULL at the end. */
char *text_next_line(TextLines *lines);

/* Cuts the next space-separated word off `*rest`, which then starts at the word after it. Returns
 * NULL when none is left. */
char *text_next_word(char **rest);

/* Cuts spaces, tabs, line ends and no-break spaces off both ends, in place. */
char *text_trim(char *text);

/* Compares keywords, ignoring letter case and treating '_' as '-'. */
bool text_is_keyword(const char *text, const char *keyword);

/* Accepts only a whole decimal number from `min` to `max`. */
bool text_to_int(const char *text, int64_t min, int64_t max, int64_t *value);

/* Returns the one of `names` that `text` is most likely a misspelling of, or NULL. */
const char *text_nearest(const char *text, const char *const *names, size_t count);

/* Copies as much as fits, cutting between characters. */
void text_copy(char *to, size_t capacity, const char *from);
