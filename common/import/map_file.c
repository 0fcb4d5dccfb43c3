#include "import/map_file.h"

#include "base/os/file.h"
#include "base/os/heap.h"
#include "base/os/os.h"
#include "base/text.h"
#include "import/csv_map.h"
#include "import/tiled_map.h"
#include "import/tiled_parse.h"
#include "maps/builtin.h"
#include "maps/directive.h"
#include "maps/map_text.h"

#include <stdlib.h>
#include <string.h>

typedef enum { FORMAT_NATIVE, FORMAT_TILED, FORMAT_CSV } Format;

static const char *past_comments(const char *text) {
    for (;; text += strcspn(text, "\n")) {
        text += strspn(text, " \t\n");
        if (*text != '#') return text;
    }
}

/* The content decides where it can, because a pipe has no name and files get renamed. */
static Format format_of(const char *text, const char *path) {
    text = past_comments(text);
    if (*text == '<' || *text == '{') return FORMAT_TILED;
    const char *suffix = strrchr(path, '.');
    if (suffix && text_is_keyword(suffix, ".csv")) return FORMAT_CSV;
    if ((*text && strchr("01-\",;", *text)) || strncmp(text, "sep=", 4) == 0) return FORMAT_CSV;
    return FORMAT_NATIVE;
}

typedef struct {
    const char *path;
    const LinkedFiles *links;
    const Tuning *tuning;
    MapMemory memory;
    MapReport *report;
} Reading;

/* Frees the text as soon as it is parsed, to make room for the tilesets. */
static bool read_tiled(Stage *stage, char *text, Reading *reading, Error *error) {
    TiledDocument *document = tiled_parse(text, reading->path, "map", &reading->memory, error);
    free(text);
    bool read = document && tiled_map_read(stage, document, reading->links, reading->tuning,
                                           reading->report, error);
    tiled_document_free(document);
    return read;
}

static bool read_rows(Stage *stage, char *text, Format format, Reading *reading, Error *error) {
    const char *path = reading->path;
    if (!text[strspn(text, " \t\n")]) return error_at(error, path, 0, "the file is empty");
    if (!map_memory_take(&reading->memory, strlen(text) + MAP_MEMORY_FOR_STAGE, error))
        return error_locate(error, path, 0);
    if (format == FORMAT_CSV)
        return csv_map_read(stage, text, path, reading->tuning, reading->report, error);
    return map_text_read(stage, text, path, reading->tuning, NULL, error);
}

/* Frees the text. */
static bool read_text(Stage *stage, char *text, Reading *reading, Error *error) {
    Format format = format_of(text, reading->path);
    bool read = format == FORMAT_TILED ? read_tiled(stage, text, reading, error)
                                       : read_rows(stage, text, format, reading, error);
    if (format != FORMAT_TILED) free(text);
    if (!read)
        stage_free(stage);
    else if (format != FORMAT_NATIVE && !stage->name[0])
        stage_name_after_file(stage, reading->path);
    stage->was_guessed = read && reading->report->guess_count > 0;
    return read;
}

bool map_file_parse(Stage *stage, const uint8_t *bytes, size_t size, const char *path,
                    const LinkedFiles *links, const Tuning *tuning, MapReport *report,
                    Error *error) {
    *stage = (Stage){0};
    *report = (MapReport){0};
    char *text = text_decode(bytes, size, path, error);
    return text && read_text(stage, text, &(Reading){path, links, tuning, {0}, report}, error);
}

/* The bytes and their decoded text are in memory together, and UTF-16 may grow by half. */
static char *read_file(MapMemory *memory, const char *path, const char *name, Error *error) {
    size_t size = 0, left = map_memory_left(memory);
    uint8_t *bytes =
        file_read(path, left < MAP_FILE_MAX_SIZE ? left : MAP_FILE_MAX_SIZE, &size, error);
    if (size > MAP_FILE_MAX_SIZE) {
        error_set(error, "%s; save it with a compressed Tile Layer Format", error->text);
        return NULL;
    }
    size_t needed = size / 2 * 5;
    char *text = NULL;
    if (map_memory_take(memory, needed, error) || error_locate(error, name, 0)) {
        if (bytes) text = text_decode(bytes, size, name, error);
        map_memory_give(memory, needed);
    }
    free(bytes);
    return text;
}

static char *read_linked_file(void *memory, const char *path, Error *error) {
    return read_file(memory, strcmp(path, "-") == 0 ? "./-" : path, path, error);
}

static bool is_missing(const char *path) {
    return !os_path_exists(path);
}

static bool refuse_unknown_map(const char *source, Error *error) {
    error_set(error, "there is no map or file called '%s'; the built-in maps are", source);
    for (size_t i = 0; i < builtin_map_count(); i++)
        error_set(error, "%s%s %s", error->text, i ? "," : "", builtin_map_at(i)->id);
    return false;
}

bool map_file_import_large(Stage *stage, const char *source, const Tuning *tuning,
                           size_t extra_memory, MapReport *report, Error *error) {
    *stage = (Stage){0};
    *report = (MapReport){0};
    const BuiltinMap *builtin = builtin_map_find(source);
    if (builtin) return builtin_map_load(stage, builtin, tuning, error);
    bool is_piped = strcmp(source, "-") == 0;
    if (!is_piped && !strpbrk(source, "./\\") && !os_path_exists(source))
        return refuse_unknown_map(source, error);

    MapMemory memory = {.held = stage_bytes_in_use(), .extra = extra_memory};
    Reading reading = {is_piped ? "standard input" : source, NULL, tuning, memory, report};
    LinkedFiles links = {read_linked_file, &reading.memory, is_missing};
    reading.links = &links;
    heap_return_freed();
    char *text = read_file(&reading.memory, source, reading.path, error);
    bool read = text && read_text(stage, text, &reading, error);
    heap_return_freed();
    return read;
}

bool map_file_import(Stage *stage, const char *source, const Tuning *tuning, MapReport *report,
                     Error *error) {
    return map_file_import_large(stage, source, tuning, 0, report, error);
}

bool map_file_load(Stage *stage, const char *source, const Tuning *tuning, Error *error) {
    MapReport report;
    return map_file_import(stage, source, tuning, &report, error);
}

void map_file_write(const Stage *stage, FILE *out) {
    const TileMap *map = &stage->map;
    fprintf(out, "version %d\n", DIRECTIVE_VERSION);
    if (stage->name[0]) fprintf(out, "name %s\n", stage->name);
    if (stage->backdrop != BACKDROP_UNNAMED)
        fprintf(out, "backdrop %s\n", BACKDROP_NAMES[stage->backdrop]);
    fprintf(out, "sides %s\nmap\n", map->walls ? "walls" : "open");
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++)
            fputc(TILE_RULES[map->cells[row * map->width + column]].glyph, out);
        fputc('\n', out);
    }
    fputs("end\n", out);
}
