/* directive.h: the `keyword values` lines that maps, tunings and scenarios are made of.
 * A function here that fails sets only the cause; its caller adds the place. */
#pragma once

#include "base/text.h"

/* Shared by the three formats, because a scenario holds the other two. */
enum { DIRECTIVE_VERSION = 1 };

typedef struct {
    const char *keyword;
    char *rest; /* without its comment */
} Directive;

/* Skips blank lines and comments. Returns false at the end of the text. */
bool directive_next(TextLines *lines, Directive *directive);

/* Reads what follows `version`, and refuses a newer one than this program knows. */
bool directive_read_version(const char *rest, Error *error);

/* Returns the index of `word` in `choices`, which ends with NULL. If it is not there, it returns -1
 * and says which `kind` of word was wanted, with the likeliest correction. */
int directive_choose(const char *word, const char *kind, const char *const *choices, Error *error);
