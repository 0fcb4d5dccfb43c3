/* fonts.h: measures and draws one line of text in pixels. */
#pragma once

#include "base/error.h"
#include "view/draw/sketch.h"

#include <stddef.h>

typedef struct {
    const char *bytes; /* any bytes: what is not UTF-8 shows as a replacement character */
    size_t size;
} TextSpan;

enum { FONT_MAX_PIXELS = 600 };

typedef struct Fonts Fonts;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

int32_t fonts_width(Fonts *fonts, TextSpan text, int32_t pixels);

/* The sketch must be clear. The text starts at its origin, at half the height of a capital. */
void fonts_draw(Fonts *fonts, Sketch *sketch, TextSpan text, int32_t pixels, Color color);

/* The offset of the character after the one at `at`. */
size_t text_span_next(TextSpan text, size_t at);
