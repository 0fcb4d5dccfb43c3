/* utf8.h: players' names and chat, which are shown to other people and written to logs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Copies `from` without invalid bytes, control or invisible characters, or spaces at the ends or
 * in a row, and cuts between characters. Cleaning clean text changes nothing. */
void utf8_clean(char *to, size_t capacity, const char *from);

/* Whether two clean names differ at most by letter case or Unicode compatibility forms. */
bool utf8_same_name(const char *a, const char *b);
