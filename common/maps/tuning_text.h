/* tuning_text.h: tunings as people write them, in `tuning` and `set` lines. */
#pragma once

#include "base/error.h"
#include "sim/tuning.h"

/* Parses decoded text, cutting it in place. */
bool tuning_text_read(Tuning *tuning, char *text, const char *file, Error *error);

/* `source` is "default", "classic" or a file's path. */
bool tuning_load(Tuning *tuning, const char *source, Error *error);
