/* glyphs.h: measures and draws text in the built-in font, with the system's fonts for what that
 * lacks. Text is valid UTF-8 with no control character, and `size` is the font's, in pixels. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { GLYPHS_MAX_BYTES = 512 }; /* of a text, with its final 0 */

typedef struct Glyphs Glyphs;

Glyphs *glyphs_create(Error *error);
void glyphs_destroy(Glyphs *glyphs);

/* The height of a capital letter. */
int32_t glyphs_cap_height(const Glyphs *glyphs, int32_t size);

int32_t glyphs_width(Glyphs *glyphs, const char *text, int32_t size);

/* Pixels of 0xAARRGGBB, not premultiplied, and the place in them where a text starts. */
typedef struct {
    uint32_t *pixels;
    int32_t width, height;
    int32_t left, baseline;
} GlyphSheet;

/* Gives each pixel that the text touches the colour 0xRRGGBB, with its coverage as alpha, unless
 * the pixel has more alpha already. In a browser, emoji keep their own colours. */
void glyphs_draw(Glyphs *glyphs, const char *text, int32_t size, uint32_t rgb,
                 const GlyphSheet *sheet);
