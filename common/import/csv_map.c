#include "import/csv_map.h"

#include "base/text.h"
#include "import/map_memory.h"

#include <stdlib.h>
#include <string.h>

typedef enum { CELL_ZERO, CELL_ONE, CELL_MINUS_ONE, CELL_OTHER_ID, CELL_KINDS } Cell;

typedef struct {
    char separator; /* 0 until the first row shows it */
    int32_t width, height;
    uint8_t *cells; /* room for the largest map */
    int32_t counts[CELL_KINDS];
    int line;
    Error other_id; /* the refusal of the first one, in case no -1 shows that these are ids */
    int other_id_line;
    bool counts_across, counts_down; /* the first row, or column, rises by one in each cell */
    int64_t corner;
} Matrix;

/* text_next_line would trim tabs, and so hide a row's empty first cell. */
static char *cut_at(char **rest, char separator) {
    char *start = *rest, *end = strchr(start, separator);
    if (end) *end++ = '\0';
    *rest = end;
    return start;
}

/* Semicolons come first, because the spreadsheets that write them use the comma in numbers. */
static char separator_of(const char *row) {
    for (const char *candidate = ";,\t|"; *candidate; candidate++)
        if (strchr(row, *candidate)) return *candidate;
    return ' ';
}

static char *unquote(char *cell) {
    cell = text_trim(cell);
    size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"') return cell;
    cell[length - 1] = '\0';
    return text_trim(cell + 1);
}

/* A cell with a number format is saved as "1.00", "1,00" or "1.0E+00". */
static bool read_whole_number(const char *cell, int64_t *value) {
    const char *digits = cell + (*cell == '-');
    size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 10 || (length > 1 && *digits == '0')) return false;
    *value = strtoll(cell, NULL, 10);
    cell = digits + length;
    if (*cell == '.' || *cell == ',') cell += 1 + strspn(cell + 1, "0");
    int64_t exponent;
    return !*cell || ((*cell == 'e' || *cell == 'E') && text_to_int(cell + 1, 0, 0, &exponent));
}

static bool has_no_values(const char *rest) {
    return !rest || !rest[strspn(rest, " \t,;|\"")];
}

/* A comment needs a space after its '#', so that a spreadsheet's #REF! is reported as an error. */
static bool is_comment(const char *line) {
    return line[0] == '#' && strchr(" \t", line[1]);
}

static bool refuse_cell(const char *cell, int32_t column, Error *error) {
    if (!*cell)
        return error_set(error, "column %d is blank; write 0 for empty or 1 for solid", column + 1);
    char shown[32];
    text_copy(shown, sizeof shown, cell);
    return error_set(error,
                     "column %d holds '%s'; write only 0 for empty and 1 for solid, or tile ids "
                     "and -1 for empty, with no title or header",
                     column + 1, shown);
}

static Cell count_cell(Matrix *matrix, const char *text, int64_t value, int32_t column) {
    Cell cell = value == -1                ? CELL_MINUS_ONE
                : value == 0 || value == 1 ? (Cell)value
                                           : CELL_OTHER_ID;
    if (matrix->counts[cell]++ == 0 && cell == CELL_OTHER_ID) {
        refuse_cell(text, column, &matrix->other_id);
        matrix->other_id_line = matrix->line;
    }
    if (matrix->height == 0 && column == 0) {
        matrix->corner = value;
        matrix->counts_across = matrix->counts_down = value == 0 || value == 1;
    }
    if (matrix->height == 0) matrix->counts_across &= value == matrix->corner + column;
    if (column == 0) matrix->counts_down &= value == matrix->corner + matrix->height;
    return cell;
}

static bool refuse_size(const char *what, Error *error) {
    return error_set(error, "the map has over %d %s; make it smaller", TILEMAP_MAX_SIDE, what);
}

static bool read_row(Matrix *matrix, char *rest, Error *error) {
    if (matrix->height == TILEMAP_MAX_SIDE) return refuse_size("rows", error);
    if (!matrix->separator) matrix->separator = separator_of(rest);
    uint8_t *row = matrix->cells + (size_t)matrix->height * (size_t)matrix->width;
    int32_t width = 0;
    while (!has_no_values(rest)) {
        char *cell =
            matrix->separator == ' ' ? text_next_word(&rest) : cut_at(&rest, matrix->separator);
        if (!cell) break;
        cell = unquote(cell);
        if (!*cell && (!rest || !*text_trim(rest))) break;
        int64_t value;
        if (!read_whole_number(cell, &value)) return refuse_cell(cell, width, error);
        if (width == TILEMAP_MAX_SIDE) return refuse_size("columns", error);
        row[width] = (uint8_t)count_cell(matrix, cell, value, width);
        width++;
    }
    if (width == 0) return true;
    if (matrix->height > 0 && width != matrix->width)
        return error_set(error,
                         "this row has %d cells and the first has %d; make them equally long",
                         width, matrix->width);
    matrix->width = width;
    matrix->height++;
    return true;
}

static bool read_rows(Matrix *matrix, char *rest, const char *file, Error *error) {
    for (int number = 1; rest; number++) {
        char *line = cut_at(&rest, '\n');
        matrix->line = number;
        bool names_separator = matrix->height == 0 && strncmp(line, "sep=", 4) == 0;
        if (names_separator)
            matrix->separator = line[4];
        else if (!has_no_values(line) && !is_comment(line) && !read_row(matrix, line, error))
            return error_locate(error, file, number);
    }
    return matrix->height > 0 || error_at(error, file, 0, "there are no rows of 0 and 1");
}

/* One -1 turns the meaning of 0 round, so it must not be a slip in a matrix of 0 and 1. */
static bool check_ids(const Matrix *matrix, const char *file, Error *error) {
    enum { SHORTEST_NUMBERING = 4 };
    const int32_t *counts = matrix->counts;
    if (counts[CELL_MINUS_ONE] == 0)
        return counts[CELL_OTHER_ID] == 0 ||
               error_at(error, file, matrix->other_id_line, "%s", matrix->other_id.text);
    if (counts[CELL_OTHER_ID] == 0 && counts[CELL_ZERO] > counts[CELL_MINUS_ONE] &&
        counts[CELL_ONE] > 0)
        return error_at(error, file, 0,
                        "both -1 and 0 may mean empty; write only 0 for empty and 1 for solid, or "
                        "use the .tmx file if this came from Tiled");
    if ((matrix->counts_across && matrix->width >= SHORTEST_NUMBERING) ||
        (matrix->counts_down && matrix->height >= SHORTEST_NUMBERING))
        return error_at(error, file, 0,
                        "the first row or column looks like a numbering; delete it, or use the "
                        ".tmx file if this came from Tiled");
    return true;
}

static bool fill_stage(Stage *stage, const Matrix *matrix, const Tuning *tuning, MapReport *report,
                       Error *error) {
    if (!stage_init(stage, matrix->width, matrix->height, error)) return false;
    Cell empty = matrix->counts[CELL_MINUS_ONE] > 0 ? CELL_MINUS_ONE : CELL_ZERO;
    int32_t count = matrix->width * matrix->height;
    for (int32_t i = 0; i < count; i++)
        stage->map.cells[i] = matrix->cells[i] == empty ? TILE_EMPTY : TILE_SOLID;
    if (empty == CELL_MINUS_ONE)
        map_report_guess(
            report,
            "cells: %d solid, as -1 is empty and every tile id, 0 too, is taken to be solid",
            count - matrix->counts[empty]);
    return stage_prepare(stage, tuning, error);
}

bool csv_map_read(Stage *stage, char *text, const char *file, const Tuning *tuning,
                  MapReport *report, Error *error) {
    Matrix matrix = {.cells = calloc(TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE)};
    if (!matrix.cells) return map_memory_ran_out(error) || error_locate(error, file, 0);
    bool read = read_rows(&matrix, text, file, error) && check_ids(&matrix, file, error) &&
                (fill_stage(stage, &matrix, tuning, report, error) || error_locate(error, file, 0));
    free(matrix.cells);
    return read;
}
