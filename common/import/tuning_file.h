/* tuning_file.h: loads a tuning by its name or from a file. */
#pragma once

#include "base/error.h"
#include "sim/tuning.h"

/* `source` is "default", "classic" or a file's path. */
bool tuning_load(Tuning *tuning, const char *source, Error *error);
