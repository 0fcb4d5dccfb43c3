/* csv_map.h: a matrix of 0 (empty) and 1 (solid), as a spreadsheet saves it. */
#pragma once

#include "maps/stage.h"

/* Parses decoded text, cutting it in place, into a zeroed stage. The caller frees the stage, also
 * after a failure. */
bool csv_map_read(Stage *stage, char *text, const char *file, const Tuning *tuning, Error *error);
