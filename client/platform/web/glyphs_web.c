/* The browser shapes the text, and finds a font for any script. */
#include "platform/glyphs.h"
#include "platform/web/imports.h"

#include <stdlib.h>
#include <string.h>

/* page/glyphs.js describes these. */
PAGE_IMPORT("glyphs", "capHeight") float page_cap_height(void);
PAGE_IMPORT("glyphs", "width")
int32_t page_text_width(const char *text, size_t bytes, int32_t size);
PAGE_IMPORT("glyphs", "draw")
void page_draw_text(const char *text, size_t bytes, int32_t size, uint32_t rgb, uint32_t *pixels,
                    int32_t width, int32_t height, int32_t left, int32_t baseline);

struct Glyphs {
    float cap_height; /* as a share of the font's size */
};

Glyphs *glyphs_create(Error *error) {
    Glyphs *glyphs = malloc(sizeof *glyphs);
    if (glyphs) {
        glyphs->cap_height = page_cap_height();
    } else {
        error_set(error, "there is not enough memory for the fonts");
    }
    return glyphs;
}

void glyphs_destroy(Glyphs *glyphs) {
    free(glyphs);
}

int32_t glyphs_cap_height(const Glyphs *glyphs, int32_t size) {
    return (int32_t)(glyphs->cap_height * (float)size);
}

int32_t glyphs_width(Glyphs *glyphs, const char *text, int32_t size) {
    (void)glyphs;
    return page_text_width(text, strlen(text), size);
}

void glyphs_draw(Glyphs *glyphs, const char *text, int32_t size, uint32_t rgb,
                 const GlyphSheet *sheet) {
    (void)glyphs;
    page_draw_text(text, strlen(text), size, rgb, sheet->pixels, sheet->width, sheet->height,
                   sheet->left, sheet->baseline);
}
