/* key_grid.h: a keyboard on the screen, for typing with a gamepad. */
#pragma once

#include "ui/command.h"
#include "ui/text_field.h"
#include "view/draw/painter.h"

typedef struct {
    bool open, shifted;
    int row, column;
} KeyGrid;

/* Returns true when Done is chosen. That, and going back, close the grid. */
bool key_grid_handle(KeyGrid *grid, Command command, TextField *field);

/* Beside `field`, so as not to cover it. */
void key_grid_draw(const KeyGrid *grid, Painter *painter, Rect field);
