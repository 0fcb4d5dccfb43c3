/* importing.h: imports a map from a string, and compares it with a drawing. */
#pragma once

#include "base/os/file.h"
#include "import/map_file.h"
#include "support/check.h"

#include <stdio.h>

#define FIXTURES TESTS_DIR "/import/fixtures/"

static inline char *read_fixture(void *context, const char *path, Error *error) {
    (void)context;
    char full[1024];
    snprintf(full, sizeof full, FIXTURES "%s", path);
    return file_read_text(full, MAP_FILE_MAX_SIZE, error);
}

static inline bool is_missing_fixture(const char *path) {
    return strstr(path, "gone") != NULL;
}

/* Of the last import. */
static MapReport report;

static inline bool import(Stage *stage, const char *text, Error *error) {
    Tuning tuning = tuning_default();
    return map_file_parse(stage, (const uint8_t *)text, strlen(text), "test.x",
                          &(LinkedFiles){read_fixture, NULL, is_missing_fixture}, &tuning, &report,
                          error);
}

/* Rows are joined by '/'. A drawing without 'S' leaves out the spawns that were added. */
static inline void expect_drawing(const Stage *stage, const char *expected) {
    char drawing[1024], *end = drawing;
    const TileMap *map = &stage->map;
    require((map->width + 1) * map->height <= (int)sizeof drawing && map->height > 0);
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            Tile tile = tilemap_at(map, column, row);
            bool hidden = tile == TILE_SPAWN && !strchr(expected, 'S');
            *end++ = TILE_RULES[hidden ? TILE_EMPTY : tile].glyph;
        }
        *end++ = row + 1 < map->height ? '/' : '\0';
    }
    assert_string_equal(drawing, expected);
}

static inline void expect_map(const char *text, const char *expected) {
    Stage stage;
    Error error;
    if (!import(&stage, text, &error)) fail_msg("%s", error.text);
    expect_drawing(&stage, expected);
    stage_free(&stage);
}

static inline void expect_refusal(const char *text, const char *message) {
    Stage stage;
    Error error;
    if (import(&stage, text, &error)) fail_msg("accepted, instead of: %s", message);
    assert_contains(error.text, message);
    assert_null(stage.map.cells);
}
