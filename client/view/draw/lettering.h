/* lettering.h: UTF-8 text in the built-in font, with the system's fonts for what that lacks.
 *
 * Any bytes are safe to draw. Lengths are in the painter's units. */
#pragma once

#include "view/draw/painter.h"

#include <stddef.h>

/* The dark edge of outlined text, which the theme uses for all its outlines. */
#define LETTERING_INK 0x1A1430

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
    float size; /* of the font: see the TEXT_ sizes in theme.h */
    Color color;
    Align align;
    bool outlined; /* with a dark edge, to be read over anything */
} TextStyle;

/* One line, centred in the height of `box`. If it is wider than the box it ends in an ellipsis.
 * Returns the width drawn. */
float paint_text(Painter *painter, Rect box, const char *text, TextStyle style);

/* One line of any length. `at` is the middle of its height, and its left end, middle or right end
 * as the style aligns it. Returns the width drawn. */
float paint_text_at(Painter *painter, Point at, const char *text, TextStyle style);

/* Lines from the top of `box`, broken at '\n', at spaces, and within a word that is too long. The
 * last line that fits in the box ends in an ellipsis if there is more. Returns the height drawn. */
float paint_paragraph(Painter *painter, Rect box, const char *text, TextStyle style);

float lettering_width(Painter *painter, const char *text, float size);
float lettering_line_height(float size);
float lettering_paragraph_height(Painter *painter, const char *text, float width, float size);
