/* csv_map.h: a matrix of 0 (empty) and 1 (solid), as a spreadsheet saves it, or of tile ids
 * with -1 for empty, as Tiled exports a layer. */
#pragma once

#include "import/map_report.h"
#include "maps/stage.h"

/* Parses decoded text, cutting it in place, into a zeroed stage. The caller frees the stage, also
 * after a failure. */
bool csv_map_read(Stage *stage, char *text, const char *file, const Tuning *tuning,
                  MapReport *report, Error *error);
