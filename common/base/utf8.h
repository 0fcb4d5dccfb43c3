/* utf8.h: players' names and chat, which are shown to other people and written to logs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Copies `from` without invalid bytes, control or invisible characters, or spaces at the ends or
 * in a row, and cuts between characters. Cleaning clean text changes nothing. */
void utf8_clean(char *to, size_t capacity, const char *from);

/* Whether two clean names differ at most by letter case or Unicode compatibility forms. */
bool utf8_same_name(const char *a, const char *b);

/* A hash that is equal for names that are the same in that sense. */
uint64_t utf8_name_key(const char *name);
