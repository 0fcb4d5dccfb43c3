/* fonts.h: measures and draws one line of text in pixels, choosing a font for each character. */
#pragma once

#include "base/error.h"
#include "view/draw/sketch.h"

#include <stddef.h>

typedef struct {
    const char *bytes; /* any bytes: what is not UTF-8 shows as a replacement character */
    size_t size;
} TextSpan;

enum { FONT_MISSING = -1, FONT_BUILT_IN = 0, FONT_MAX_PIXELS = 600 };

typedef struct Fonts Fonts;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

/* FONT_BUILT_IN, a system font from 1 up, or FONT_MISSING. */
int32_t fonts_face_for(Fonts *fonts, uint32_t character);

int32_t fonts_width(Fonts *fonts, TextSpan text, int32_t pixels);

/* Starts at the sketch's origin, which is at half the height of a capital. */
void fonts_draw(Fonts *fonts, Sketch *sketch, TextSpan text, int32_t pixels, Color color);

/* The offset of the character after the one at `at`. */
size_t text_span_next(TextSpan text, size_t at);
