/* tuning_text.h: tunings as people write them, in `tuning` and `set` lines. */
#pragma once

#include "base/error.h"
#include "sim/tuning.h"

/* Parses decoded text, cutting it in place. */
bool tuning_text_read(Tuning *tuning, char *text, const char *file, Error *error);

/* For a format that has these lines among its own. Start with {.tuning = tuning_default()}. Both
 * functions take what follows the keyword, and on failure set only the cause. */
typedef struct {
    Tuning tuning;
    bool has_overrides;
} TuningLines;

bool tuning_text_read_preset(TuningLines *lines, const char *rest, Error *error);
bool tuning_text_read_override(TuningLines *lines, char *rest, Error *error);
