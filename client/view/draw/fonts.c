#include "view/draw/fonts.h"

#include "embedded/BUILT_IN_FONT.h"
#include "view/draw/sprites.h"
#include "view/draw/system_fonts.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { MAX_FACES = 32, OPEN_SIZES = 32, KNOWN_CHARACTERS = 4096, KNOWN_WIDTHS = 4096 };
enum { PROBE_PIXELS = 100, RUN_SIZE = 512, REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    FontFile file;
    TTF_Font *probe; /* to ask which characters it has; NULL if the file would not open */
} Face;

typedef struct {
    TTF_Font *font;
    int32_t face, pixels;
    uint64_t last_use;
} SizedFace;

/* An entry of a table that keeps the latest answer for each key. */
typedef struct {
    uint64_t key;
    int32_t value;
} Memo;

struct Fonts {
    SystemFonts *system; /* read when a character first needs it */
    bool system_was_read;
    int32_t cap_height; /* of the built-in font at PROBE_PIXELS */
    int32_t face_count;
    Face faces[MAX_FACES];
    uint64_t uses;
    SizedFace sized[OPEN_SIZES];
    Memo character_faces[KNOWN_CHARACTERS], widths[KNOWN_WIDTHS];
};

static TTF_Font *open_face(const Fonts *fonts, int32_t face, int32_t pixels) {
    const FontFile *file = &fonts->faces[face].file;
    SDL_RWops *source = face == FONT_BUILT_IN
                            ? SDL_RWFromConstMem(BUILT_IN_FONT, (int)BUILT_IN_FONT_SIZE)
                            : SDL_RWFromFile(file->path, "rb");
    TTF_Font *font = source ? TTF_OpenFontIndexRW(source, 1, pixels, file->index) : NULL;
    if (font) TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    return font;
}

Fonts *fonts_create(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    Fonts *fonts = calloc(1, sizeof *fonts);
    TTF_Font *probe = fonts ? open_face(fonts, FONT_BUILT_IN, PROBE_PIXELS) : NULL;
    if (!probe) {
        error_set(error, "cannot load the built-in font: %s", fonts ? TTF_GetError() : "no memory");
        free(fonts);
        TTF_Quit();
        return NULL;
    }
    fonts->faces[fonts->face_count++].probe = probe;
    TTF_GlyphMetrics32(probe, 'H', NULL, NULL, NULL, &fonts->cap_height, NULL);
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts) return;
    for (int i = 0; i < OPEN_SIZES; i++) TTF_CloseFont(fonts->sized[i].font);
    for (int i = 0; i < fonts->face_count; i++) TTF_CloseFont(fonts->faces[i].probe);
    system_fonts_destroy(fonts->system);
    free(fonts);
    TTF_Quit();
}

static TTF_Font *sized_font(Fonts *fonts, int32_t face, int32_t pixels) {
    SizedFace *oldest = fonts->sized;
    for (SizedFace *sized = fonts->sized; sized < fonts->sized + OPEN_SIZES; sized++) {
        if (sized->font && sized->face == face && sized->pixels == pixels) {
            sized->last_use = ++fonts->uses;
            return sized->font;
        }
        if (sized->last_use < oldest->last_use) oldest = sized;
    }
    TTF_CloseFont(oldest->font);
    *oldest = (SizedFace){open_face(fonts, face, pixels), face, pixels, ++fonts->uses};
    return oldest->font;
}

static int32_t face_of_file(Fonts *fonts, FontFile file) {
    for (int32_t face = 1; face < fonts->face_count; face++)
        if (fonts->faces[face].file.path == file.path) return face;
    if (fonts->face_count == MAX_FACES) return FONT_MISSING;
    int32_t face = fonts->face_count++;
    fonts->faces[face].file = file;
    fonts->faces[face].probe = open_face(fonts, face, PROBE_PIXELS);
    return face;
}

static bool face_has(const Fonts *fonts, int32_t face, uint32_t character) {
    return face != FONT_MISSING && fonts->faces[face].probe &&
           TTF_GlyphIsProvided32(fonts->faces[face].probe, character);
}

static int32_t search_faces(Fonts *fonts, uint32_t character) {
    if (face_has(fonts, FONT_BUILT_IN, character)) return FONT_BUILT_IN;
    if (!fonts->system_was_read) fonts->system = system_fonts_create();
    fonts->system_was_read = true;
    FontFile file;
    int32_t cursor = 0;
    while (fonts->system && system_fonts_next(fonts->system, character, &cursor, &file)) {
        int32_t face = face_of_file(fonts, file);
        if (face_has(fonts, face, character)) return face;
    }
    return FONT_MISSING;
}

int32_t fonts_face_for(Fonts *fonts, uint32_t character) {
    Memo *memo = &fonts->character_faces[character % KNOWN_CHARACTERS];
    if (memo->key != character) *memo = (Memo){character, search_faces(fonts, character)};
    return memo->value;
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

/* Characters in a row that share a font, as valid UTF-8. */
typedef struct {
    TTF_Font *font;
    int32_t margin; /* on each side */
    char text[RUN_SIZE];
} Run;

/* The font sets these so tightly that an address is hard to read out, so each is a run with room.
 */
static bool separates_digits(TextSpan text, size_t at) {
    return at > 0 && at + 1 < text.size && (text.bytes[at] == '.' || text.bytes[at] == ':') &&
           SDL_isdigit(text.bytes[at - 1]) && SDL_isdigit(text.bytes[at + 1]);
}

static bool next_run(Fonts *fonts, TextSpan text, size_t *at, int32_t pixels, Run *run) {
    int32_t run_face = FONT_MISSING;
    utf8proc_ssize_t size = 0;
    bool is_separator = separates_digits(text, *at);
    run->margin = is_separator ? (pixels + 7) / 14 : 0;
    while (*at < text.size && size + 4 < RUN_SIZE) {
        if (size > 0 && (is_separator || separates_digits(text, *at))) break;
        size_t after = *at;
        uint32_t character = decode(text, &after);
        int32_t face = fonts_face_for(fonts, character);
        if (face == FONT_MISSING) {
            face = FONT_BUILT_IN;
            character = '?';
        }
        if (size > 0 && face != run_face) break;
        run_face = face;
        size += utf8proc_encode_char((utf8proc_int32_t)character, (uint8_t *)run->text + size);
        *at = after;
    }
    run->text[size] = '\0';
    run->font = size > 0 ? sized_font(fonts, run_face, pixels) : NULL;
    return run->font != NULL;
}

static int32_t run_width(const Run *run) {
    int width = 0;
    TTF_SizeUTF8(run->font, run->text, &width, NULL);
    return width + 2 * run->margin;
}

int32_t fonts_width(Fonts *fonts, TextSpan text, int32_t pixels) {
    uint64_t key = key_with((uint64_t)pixels, text.bytes, text.size);
    Memo *memo = &fonts->widths[key % KNOWN_WIDTHS];
    if (memo->key == key) return memo->value;
    *memo = (Memo){key, 0};
    Run run;
    for (size_t at = 0; memo->value < INT32_MAX / 2 && next_run(fonts, text, &at, pixels, &run);)
        memo->value += run_width(&run);
    return memo->value;
}

/* Blending in sRGB starves thin strokes, so half-covered pixels get more than their share. */
static float weight_of(uint32_t alpha) {
    float coverage = (float)alpha / 255;
    return coverage * (1.7F - 0.7F * coverage);
}

static void draw_run(Sketch *sketch, const Run *run, int32_t left, int32_t baseline, Color color) {
    SDL_Surface *glyphs = TTF_RenderUTF8_Blended(run->font, run->text, (SDL_Color){0, 0, 0, 255});
    if (!glyphs) return;
    int32_t top = baseline - TTF_FontAscent(run->font);
    for (int32_t y = 0; y < glyphs->h; y++) {
        const uint32_t *row = (const uint32_t *)glyphs->pixels + (size_t)(y * glyphs->pitch / 4);
        for (int32_t x = 0; x < glyphs->w; x++)
            if (row[x] >> 24)
                sketch_blend(sketch, left + x, top + y, color, weight_of(row[x] >> 24));
    }
    SDL_FreeSurface(glyphs);
}

void fonts_draw(Fonts *fonts, Sketch *sketch, TextSpan text, int32_t pixels, Color color) {
    int32_t baseline = (fonts->cap_height * pixels / PROBE_PIXELS + 1) / 2 - sketch->top;
    int32_t left = -sketch->left;
    Run run;
    for (size_t at = 0; left < sketch->width && next_run(fonts, text, &at, pixels, &run);) {
        draw_run(sketch, &run, left + run.margin, baseline, color);
        left += run_width(&run);
    }
}
