#include "view/draw/fonts.h"

#include "platform/glyphs.h"
#include "view/draw/pixel.h"
#include "view/draw/sprites.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { KNOWN_WIDTHS = 4096, REPLACEMENT_CHARACTER = 0xFFFD };

/* An entry of a table that keeps the latest answer for each key. */
typedef struct {
    uint64_t key;
    int32_t value;
} Memo;

struct Fonts {
    Glyphs *glyphs;
    Memo widths[KNOWN_WIDTHS];
};

Fonts *fonts_create(Error *error) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts) {
        error_set(error, "there is not enough memory for the fonts");
    } else if ((fonts->glyphs = glyphs_create(error)) != NULL) {
        return fonts;
    }
    free(fonts);
    return NULL;
}

void fonts_destroy(Fonts *fonts) {
    if (fonts) glyphs_destroy(fonts->glyphs);
    free(fonts);
}

static uint32_t decode(TextSpan text, size_t *at) {
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.bytes + *at,
                                             (utf8proc_ssize_t)(text.size - *at), &character);
    *at += size > 0 ? (size_t)size : 1;
    if (size <= 0) return REPLACEMENT_CHARACTER;
    return utf8proc_category(character) == UTF8PROC_CATEGORY_CC ? ' ' : (uint32_t)character;
}

size_t text_span_next(TextSpan text, size_t at) {
    decode(text, &at);
    return at;
}

/* Characters that are drawn together, as valid UTF-8. */
typedef struct {
    int32_t margin; /* on each side */
    char text[GLYPHS_MAX_BYTES];
} Run;

/* The font sets these so tightly that an address is hard to read out, so each is a run with room.
 */
static bool separates_digits(TextSpan text, size_t at) {
    return at > 0 && at + 1 < text.size && (text.bytes[at] == '.' || text.bytes[at] == ':') &&
           isdigit((uint8_t)text.bytes[at - 1]) && isdigit((uint8_t)text.bytes[at + 1]);
}

static bool next_run(TextSpan text, size_t *at, int32_t pixels, Run *run) {
    utf8proc_ssize_t size = 0;
    bool is_separator = separates_digits(text, *at);
    run->margin = is_separator ? (pixels + 7) / 14 : 0;
    while (*at < text.size && size + 4 < GLYPHS_MAX_BYTES) {
        if (size > 0 && (is_separator || separates_digits(text, *at))) break;
        size += utf8proc_encode_char((int32_t)decode(text, at), (uint8_t *)run->text + size);
    }
    run->text[size] = '\0';
    return size > 0;
}

static int32_t run_width(Fonts *fonts, const Run *run, int32_t pixels) {
    return glyphs_width(fonts->glyphs, run->text, pixels) + 2 * run->margin;
}

int32_t fonts_width(Fonts *fonts, TextSpan text, int32_t pixels) {
    uint64_t key = key_with((uint64_t)pixels, text.bytes, text.size);
    Memo *memo = &fonts->widths[key % KNOWN_WIDTHS];
    if (memo->key == key) return memo->value;
    *memo = (Memo){key, 0};
    Run run;
    for (size_t at = 0; memo->value < INT32_MAX / 2 && next_run(text, &at, pixels, &run);)
        memo->value += run_width(fonts, &run, pixels);
    return memo->value;
}

/* Blending in sRGB starves thin strokes, so half-covered pixels get more than their share. */
static float weight_of(uint32_t alpha) {
    float coverage = (float)alpha / 255;
    return coverage * (1.7F - 0.7F * coverage);
}

void fonts_draw(Fonts *fonts, Sketch *sketch, TextSpan text, int32_t pixels, Color color) {
    GlyphSheet sheet = {sketch->pixels, sketch->width, sketch->height, -sketch->left,
                        (glyphs_cap_height(fonts->glyphs, pixels) + 1) / 2 - sketch->top};
    Run run;
    for (size_t at = 0; sheet.left < sheet.width && next_run(text, &at, pixels, &run);) {
        sheet.left += run.margin;
        glyphs_draw(fonts->glyphs, run.text, pixels, packed_rgb(color), &sheet);
        if (at < text.size) sheet.left += run_width(fonts, &run, pixels) - run.margin;
    }
    uint32_t *end = sheet.pixels + (size_t)sheet.width * (size_t)sheet.height;
    for (uint32_t *pixel = sheet.pixels; pixel < end; pixel++)
        if (*pixel) *pixel = pixel_faded(*pixel | 0xFF000000, weight_of(*pixel >> 24));
}
