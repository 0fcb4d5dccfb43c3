/* map_file.h: a map from wherever an operator keeps it. */
#pragma once

#include "maps/stage.h"

/* `source` is a built-in map's id, or the path of a native, Tiled or CSV map. Gives a prepared
 * stage that the caller frees. */
bool map_file_load(Stage *stage, const char *source, const Tuning *tuning, Error *error);
