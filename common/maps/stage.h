/* stage.h: a named map that owns its tiles. */
#pragma once

#include "base/error.h"
#include "sim/tilemap.h"
#include "sim/tuning.h"

enum { STAGE_NAME_SIZE = 64 };

typedef struct {
    char name[STAGE_NAME_SIZE];
    TileMap map;
} Stage;

/* Makes an empty stage. Fails if a side is not from 1 to TILEMAP_MAX_SIDE. */
bool stage_init(Stage *stage, int32_t width, int32_t height, Error *error);
bool stage_copy(Stage *to, const Stage *from, Error *error);

/* Safe on a zeroed or already freed stage. */
void stage_free(Stage *stage);

/* Takes the name from a path, without its folders and suffix. */
void stage_name_after_file(Stage *stage, const char *file);

/* Makes a stage fit for a match under `tuning`: refuses a mark with no room for a body, naming its
 * row and column, and gives a stage without spawns some on safe standing room. */
bool stage_prepare(Stage *stage, const Tuning *tuning, Error *error);

/* The first half of stage_prepare. On failure `row` is that of the mark, from 0. */
bool stage_check_marks(const Stage *stage, const Tuning *tuning, int32_t *row, Error *error);
