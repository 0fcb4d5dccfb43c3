#include "fuzz/map_input.h"

#include "base/text.h"
#include "fuzz/fuzz.h"
#include "import/map_file.h"
#include "maps/map_text.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static char *read_linked(void *context, const char *path, Error *error) {
    const Bytes *linked = context;
    return text_decode(linked->data, linked->size, path, error);
}

static bool is_missing(const char *path) {
    return strstr(path, "gone") != NULL;
}

static void check_round_trip(const Stage *stage, const Tuning *tuning) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fuzz_require(out);
    map_file_write(stage, out);
    fclose(out);

    Stage copy;
    Error error;
    const TileMap *map = &stage->map;
    fuzz_require(map_text_read(&copy, text, "copy", tuning, NULL, &error));
    fuzz_require(copy.map.width == map->width && copy.map.height == map->height);
    fuzz_require(copy.map.walls == map->walls);
    fuzz_require(!memcmp(copy.map.cells, map->cells, (size_t)map->width * (size_t)map->height));
    stage_free(&copy);
    free(text);
}

void fuzz_map_file(const uint8_t *data, size_t size, const char *path) {
    const uint8_t *cut = size ? memchr(data, '\f', size) : NULL;
    size_t own_size = cut ? (size_t)(cut - data) : size;
    Bytes linked = {cut ? cut + 1 : data, cut ? size - own_size - 1 : 0};
    Stage stage;
    Error error = {""};
    Tuning tuning = tuning_default();
    MapReport report;
    if (map_file_parse(&stage, data, own_size, path,
                       &(LinkedFiles){read_linked, &linked, is_missing}, &tuning, &report, &error))
        check_round_trip(&stage, &tuning);
    else
        fuzz_require(strchr(error.text, ':') && !stage.map.cells);
    fuzz_require(strlen(report.text) == report.size && !strchr(report.text, '\033'));
    stage_free(&stage);
}
