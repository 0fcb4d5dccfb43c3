#include "import/map_file.h"

#include "base/os/file.h"
#include "base/os/os.h"
#include "base/text.h"
#include "import/csv_map.h"
#include "import/tiled_map.h"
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

static bool read_text(Stage *stage, char *text, const char *path, const LinkedFiles *links,
                      const Tuning *tuning, Error *error) {
    if (!text[strspn(text, " \t\n")]) return error_at(error, path, 0, "the file is empty");
    Format format = format_of(text, path);
    if (format == FORMAT_NATIVE) return map_text_read(stage, text, path, tuning, NULL, error);
    bool read = format == FORMAT_CSV ? csv_map_read(stage, text, path, tuning, error)
                                     : tiled_map_read(stage, text, path, links, tuning, error);
    if (!read)
        stage_free(stage);
    else if (!stage->name[0])
        stage_name_after_file(stage, path);
    return read;
}

bool map_file_parse(Stage *stage, const uint8_t *bytes, size_t size, const char *path,
                    const LinkedFiles *links, const Tuning *tuning, Error *error) {
    *stage = (Stage){0};
    char *text = text_decode(bytes, size, path, error);
    bool read = text && read_text(stage, text, path, links, tuning, error);
    free(text);
    return read;
}

static char *read_from_disk(void *context, const char *path, Error *error) {
    (void)context;
    return file_read_text(strcmp(path, "-") == 0 ? "./-" : path, MAP_FILE_MAX_SIZE, error);
}

static bool refuse_unknown_map(const char *source, Error *error) {
    error_set(error, "there is no map or file called '%s'; the built-in maps are", source);
    for (size_t i = 0; i < builtin_map_count(); i++)
        error_set(error, "%s%s %s", error->text, i ? "," : "", builtin_map_at(i)->id);
    return false;
}

bool map_file_load(Stage *stage, const char *source, const Tuning *tuning, Error *error) {
    *stage = (Stage){0};
    const BuiltinMap *builtin = builtin_map_find(source);
    if (builtin) return builtin_map_load(stage, builtin, tuning, error);
    bool is_piped = strcmp(source, "-") == 0;
    if (!is_piped && !strpbrk(source, "./\\") && !os_path_exists(source))
        return refuse_unknown_map(source, error);

    char *text = file_read_text(source, MAP_FILE_MAX_SIZE, error);
    bool read = text && read_text(stage, text, is_piped ? "standard input" : source,
                                  &(LinkedFiles){.read_text = read_from_disk}, tuning, error);
    free(text);
    return read;
}

void map_file_write(const Stage *stage, FILE *out) {
    const TileMap *map = &stage->map;
    fprintf(out, "version %d\n", DIRECTIVE_VERSION);
    if (stage->name[0]) fprintf(out, "name %s\n", stage->name);
    fprintf(out, "sides %s\nmap\n", map->walls ? "walls" : "open");
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++)
            fputc(TILE_RULES[map->cells[row * map->width + column]].glyph, out);
        fputc('\n', out);
    }
    fputs("end\n", out);
}
