#include "maps/map_text.h"

#include "base/utf8.h"
#include "maps/directive.h"

#include <string.h>

typedef struct {
    const char *glyphs;
    int line;
} Row;

typedef struct {
    TextLines lines;
    const MapTextExtension *extension;
    const char *name;
    bool walls;
    Backdrop backdrop;
    int block_line; /* of the `map` line, or 0 before it */
    int error_line;
    int32_t width, height;
    Row rows[TILEMAP_MAX_SIDE];
} Reader;

/* TILE_COUNT for an unknown glyph. */
static Tile tile_of(char glyph) {
    int tile = 0;
    while (tile < TILE_COUNT && TILE_RULES[tile].glyph != glyph) tile++;
    return (Tile)tile;
}

static bool refuse_glyph(const char *row, size_t column, Error *error) {
    char glyph[5] = {row[column]};
    for (size_t i = 1; i < 4 && ((uint8_t)row[column + i] & 0xC0) == 0x80; i++)
        glyph[i] = row[column + i];
    if ((uint8_t)glyph[0] <= ' ')
        return error_set(error,
                         "a space or control character is in column %zu of the map; "
                         "write an empty tile as '.'",
                         column + 1);
    char known[2 * TILE_COUNT + 1] = "";
    for (size_t tile = 0; tile < TILE_COUNT; tile++) {
        known[2 * tile] = ' ';
        known[2 * tile + 1] = TILE_RULES[tile].glyph;
    }
    return error_set(error,
                     "unknown glyph '%s' in column %zu; use one of%s, "
                     "or close the map with 'end' before this line",
                     glyph, column + 1, known);
}

static bool add_row(Reader *reader, const char *row, Error *error) {
    size_t width = 0;
    for (; row[width] && width <= TILEMAP_MAX_SIDE; width++)
        if (tile_of(row[width]) == TILE_COUNT) return refuse_glyph(row, width, error);
    if (width > TILEMAP_MAX_SIDE || reader->height == TILEMAP_MAX_SIDE)
        return error_set(error, "the map has more than %d %s; make it smaller", TILEMAP_MAX_SIDE,
                         width > TILEMAP_MAX_SIDE ? "columns" : "rows");
    if (reader->height > 0 && (int32_t)width != reader->width)
        return error_set(error,
                         "this row is %zu tiles wide, but the first is %d; "
                         "make all rows as wide, filling with '.'",
                         width, reader->width);
    reader->width = (int32_t)width;
    reader->rows[reader->height++] = (Row){row, reader->lines.number};
    return true;
}

/* The line is outside the block, so it may have a comment. */
static bool is_end_line(const char *line) {
    char start[4];
    text_copy(start, sizeof start, line);
    if (!text_is_keyword(start, "end")) return false;
    const char *after = line + strlen(start);
    after += strspn(after, " \t");
    return *after == '\0' || *after == '#';
}

static bool read_block(Reader *reader, const char *rest, Error *error) {
    if (reader->block_line > 0)
        return error_set(error, "there is a map at line %d already; keep one", reader->block_line);
    if (*rest) return error_set(error, "'map' stands alone; start its rows on the next line");
    reader->block_line = reader->lines.number;
    for (const char *row; (row = text_next_line(&reader->lines));) {
        reader->error_line = reader->lines.number;
        if (is_end_line(row))
            return reader->height > 0 ||
                   error_set(error, "the map is empty; put its rows between 'map' and 'end'");
        if (!add_row(reader, row, error)) return false;
    }
    reader->error_line = reader->block_line;
    return error_set(error, "this map is never closed; add an 'end' line after its last row");
}

static bool read_sides(Reader *reader, const char *rest, Error *error) {
    static const char *const SIDES[] = {"open", "walls", NULL};
    int sides = directive_choose(rest, "kind of sides", SIDES, error);
    reader->walls = sides == 1;
    return sides >= 0;
}

static bool read_backdrop(Reader *reader, const char *name, Error *error) {
    int choice = directive_choose(name, "backdrop", BACKDROP_NAMES, error);
    if (choice >= 0) reader->backdrop = (Backdrop)choice;
    return choice >= 0;
}

static bool read_line(Reader *reader, Directive line, Error *error) {
    enum { VERSION, NAME, SIDES, BACKDROP, MAP, OWN_COUNT };
    const char *keywords[OWN_COUNT + MAP_TEXT_MAX_EXTRA_KEYWORDS + 1] = {"version", "name", "sides",
                                                                         "backdrop", "map"};
    const MapTextExtension *extension = reader->extension;
    if (extension) memcpy(keywords + OWN_COUNT, extension->keywords, sizeof extension->keywords);
    int keyword = directive_choose(line.keyword, "keyword", keywords, error);
    switch (keyword) {
    case VERSION: return directive_read_version(line.rest, error);
    case NAME: reader->name = line.rest; return true;
    case SIDES: return read_sides(reader, line.rest, error);
    case BACKDROP: return read_backdrop(reader, line.rest, error);
    case MAP: return read_block(reader, line.rest, error);
    default:
        return keyword >= 0 && extension &&
               extension->read(extension->context, keyword - OWN_COUNT, line.rest,
                               reader->lines.number, error);
    }
}

static bool read_lines(Reader *reader, Error *error) {
    for (Directive line; directive_next(&reader->lines, &line);) {
        reader->error_line = reader->lines.number;
        if (!read_line(reader, line, error)) return false;
    }
    reader->error_line = int_max(reader->lines.number, 1);
    return reader->block_line > 0 ||
           error_set(error, "there is no map; put its rows between a 'map' line and an 'end' line");
}

static bool build(Stage *stage, const Reader *reader, const char *file, Error *error) {
    if (!stage_init(stage, reader->width, reader->height, error)) return false;
    utf8_clean(stage->name, sizeof stage->name, reader->name);
    if (!stage->name[0]) stage_name_after_file(stage, file);
    stage->map.walls = reader->walls;
    stage->backdrop = reader->backdrop;
    uint8_t *cell = stage->map.cells;
    for (int32_t row = 0; row < reader->height; row++)
        for (const char *glyph = reader->rows[row].glyphs; *glyph; glyph++)
            *cell++ = (uint8_t)tile_of(*glyph);
    return true;
}

static bool prepare(Stage *stage, Reader *reader, const Tuning *tuning, Error *error) {
    int32_t row;
    if (!stage_check_marks(stage, tuning, &row, error)) {
        reader->error_line = reader->rows[row].line;
        return false;
    }
    reader->error_line = reader->block_line;
    return reader->extension || stage_prepare(stage, tuning, error);
}

bool map_text_read(Stage *stage, char *text, const char *file, const Tuning *tuning,
                   const MapTextExtension *extension, Error *error) {
    Reader reader = {.extension = extension, .name = ""};
    reader.lines.rest = text;
    *stage = (Stage){0};
    if (read_lines(&reader, error) && build(stage, &reader, file, error) &&
        (!tuning || prepare(stage, &reader, tuning, error)))
        return true;
    stage_free(stage);
    return error_locate(error, file, reader.error_line);
}
