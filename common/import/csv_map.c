#include "import/csv_map.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char separator; /* 0 until the first row shows it */
    int32_t width, height;
    uint8_t *cells; /* room for the largest map */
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
static bool is_zero_or_one(const char *cell) {
    if (*cell != '0' && *cell != '1') return false;
    cell++;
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
    return error_set(error, "column %d holds '%s'; %s", column + 1, shown,
                     strcmp(cell, "-1") == 0
                         ? "if this came from Tiled, use its .tmx or .tmj file instead"
                         : "write only 0 for empty and 1 for solid, with no title or header");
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
        if (!is_zero_or_one(cell)) return refuse_cell(cell, width, error);
        if (width == TILEMAP_MAX_SIDE) return refuse_size("columns", error);
        row[width++] = *cell == '1' ? TILE_SOLID : TILE_EMPTY;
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
        bool names_separator = matrix->height == 0 && strncmp(line, "sep=", 4) == 0;
        if (names_separator)
            matrix->separator = line[4];
        else if (!has_no_values(line) && !is_comment(line) && !read_row(matrix, line, error))
            return error_locate(error, file, number);
    }
    return matrix->height > 0 || error_at(error, file, 0, "there are no rows of 0 and 1");
}

static bool fill_stage(Stage *stage, const Matrix *matrix, const Tuning *tuning, Error *error) {
    if (!stage_init(stage, matrix->width, matrix->height, error)) return false;
    memcpy(stage->map.cells, matrix->cells, (size_t)matrix->width * (size_t)matrix->height);
    return stage_prepare(stage, tuning, error);
}

bool csv_map_read(Stage *stage, char *text, const char *file, const Tuning *tuning, Error *error) {
    Matrix matrix = {.cells = malloc((size_t)TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE)};
    if (!matrix.cells) return error_at(error, file, 0, "out of memory");
    bool read = read_rows(&matrix, text, file, error) &&
                (fill_stage(stage, &matrix, tuning, error) || error_locate(error, file, 0));
    free(matrix.cells);
    return read;
}
