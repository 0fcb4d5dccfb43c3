/* stage.h: a named map and its tiles. */
#pragma once

#include "base/error.h"
#include "maps/backdrop.h"
#include "sim/tilemap.h"
#include "sim/tuning.h"

#include <stddef.h>

enum { STAGE_NAME_SIZE = 64 };

typedef struct {
    char name[STAGE_NAME_SIZE];
    TileMap map;
    struct StageStore *store; /* holds the tiles, for this stage and those that share them */
    Backdrop backdrop;
    bool was_guessed; /* its file was unclear, so it may not be what its maker meant */
} Stage;

/* Makes an empty stage. Fails if a side is not from 1 to TILEMAP_MAX_SIDE. */
bool stage_init(Stage *stage, int32_t width, int32_t height, Error *error);
bool stage_copy(Stage *to, const Stage *from, Error *error);

/* A copy that shares the tiles, so neither may change them afterwards. That way a rotation is in
 * memory once, however many hosts play it. Each may be freed on any thread. */
bool stage_share(Stage *to, const Stage *from, Error *error);

/* Makes `stage` share the tiles of `other` if they are the same, and returns whether they are. */
bool stage_share_if_same(Stage *stage, const Stage *other);

/* What the tiles of all the stages in this process take. */
size_t stage_bytes_in_use(void);

/* Safe on a zeroed or already freed stage. */
void stage_free(Stage *stage);

/* Takes the name from a path, without its folders and suffix. */
void stage_name_after_file(Stage *stage, const char *file);

/* Makes a stage fit for a match under `tuning`: refuses a mark with no room for a body, naming its
 * row and column, and gives a stage without spawns some on safe standing room. */
bool stage_prepare(Stage *stage, const Tuning *tuning, Error *error);

/* The first half of stage_prepare. On failure `row` is that of the mark, from 0. */
bool stage_check_marks(const Stage *stage, const Tuning *tuning, int32_t *row, Error *error);
