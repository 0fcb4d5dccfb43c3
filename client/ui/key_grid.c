#include "ui/key_grid.h"

#include "view/draw/theme.h"

enum { COLUMNS = 12, LETTER_ROWS = 4, ROWS = LETTER_ROWS + 1 };
enum { KEY_WIDTH = 48, KEY_HEIGHT = 44, MARGIN = 14 };

typedef enum { WIDE_SHIFT, WIDE_SPACE, WIDE_ERASE, WIDE_DONE, WIDE_COUNT } WideKey;
enum { WIDE_SPAN = COLUMNS / WIDE_COUNT };

static const char LETTERS[2][LETTER_ROWS][COLUMNS + 1] = {
    {"1234567890.:", "qwertyuiop-=", "asdfghjkl;'`", "zxcvbnm,/[]\\"},
    {"!@#$%^&*()<>", "QWERTYUIOP_+", "ASDFGHJKL:\"~", "ZXCVBNM,?{}|"},
};
static const char *const WIDE_LABELS[WIDE_COUNT] = {"Shift", "Space", "Erase", "Done"};

static bool press(KeyGrid *grid, TextField *field) {
    if (grid->row < LETTER_ROWS) {
        text_field_insert(field, (char[]){LETTERS[grid->shifted][grid->row][grid->column], '\0'});
        return false;
    }
    switch (grid->column / WIDE_SPAN) {
    case WIDE_SHIFT: grid->shifted = !grid->shifted; break;
    case WIDE_SPACE: text_field_insert(field, " "); break;
    case WIDE_ERASE: text_field_erase_back(field); break;
    default: grid->open = false;
    }
    return !grid->open;
}

bool key_grid_handle(KeyGrid *grid, Command command, TextField *field) {
    int step = grid->row < LETTER_ROWS ? 1 : WIDE_SPAN;
    switch (command) {
    case COMMAND_UP: grid->row = (grid->row + ROWS - 1) % ROWS; break;
    case COMMAND_DOWN: grid->row = (grid->row + 1) % ROWS; break;
    case COMMAND_LEFT: grid->column = (grid->column + COLUMNS - step) % COLUMNS; break;
    case COMMAND_RIGHT: grid->column = (grid->column + step) % COLUMNS; break;
    case COMMAND_ERASE: text_field_erase_back(field); break;
    case COMMAND_BACK: grid->open = false; break;
    case COMMAND_ACCEPT: return press(grid, field);
    default: break;
    }
    return false;
}

static void draw_key(Painter *painter, Rect rect, const char *label, bool chosen) {
    paint_round_rect(painter, rect_inset(rect, 2), 8, chosen ? THEME.accent : THEME.control);
    paint_text(painter, rect, label,
               (TextStyle){TEXT_BODY, chosen ? THEME.ink : THEME.text, ALIGN_CENTER, false});
}

static void dim_all_but(Painter *painter, Rect hole) {
    Rect canvas = painter_canvas(painter);
    float right = hole.x + hole.w, bottom = hole.y + hole.h;
    paint_rect(painter, (Rect){0, 0, canvas.w, hole.y}, THEME.scrim);
    paint_rect(painter, (Rect){0, hole.y, hole.x, hole.h}, THEME.scrim);
    paint_rect(painter, (Rect){right, hole.y, canvas.w - right, hole.h}, THEME.scrim);
    paint_rect(painter, (Rect){0, bottom, canvas.w, canvas.h - bottom}, THEME.scrim);
}

void key_grid_draw(const KeyGrid *grid, Painter *painter, Rect field) {
    Rect canvas = painter_canvas(painter);
    Rect panel = rect_around(rect_middle(canvas), COLUMNS * KEY_WIDTH + 2 * MARGIN,
                             ROWS * KEY_HEIGHT + 2 * MARGIN);
    panel.y = field.y > canvas.h / 2 ? field.y - panel.h - MARGIN : field.y + field.h + MARGIN;
    dim_all_but(painter, rect_inset(field, -4));
    paint_panel(painter, panel);
    for (int row = 0; row < ROWS; row++) {
        int span = row < LETTER_ROWS ? 1 : WIDE_SPAN;
        for (int key = 0; key < COLUMNS / span; key++) {
            Rect rect = {panel.x + (float)(MARGIN + key * span * KEY_WIDTH),
                         panel.y + (float)(MARGIN + row * KEY_HEIGHT), (float)(span * KEY_WIDTH),
                         KEY_HEIGHT};
            char letter[2] = "";
            if (row < LETTER_ROWS) letter[0] = LETTERS[grid->shifted][row][key];
            draw_key(painter, rect, row < LETTER_ROWS ? letter : WIDE_LABELS[key],
                     row == grid->row && key == grid->column / span);
        }
    }
}
