#include "platform/sdl/glyphs_sdl.h"

#include "embedded/BUILT_IN_FONT.h"
#include "platform/sdl/system_fonts.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { MAX_FACES = 32, OPEN_SIZES = 32, KNOWN_CHARACTERS = 4096, PROBE_SIZE = 100 };

typedef struct {
    FontFile file;
    TTF_Font *probe; /* to ask which characters it has; NULL if the file would not open */
} Face;

typedef struct {
    TTF_Font *font;
    int32_t face, size;
    uint64_t last_use;
} SizedFace;

/* An entry of a table that keeps the latest answer for each character. */
typedef struct {
    uint32_t character;
    int32_t face;
} KnownCharacter;

struct Glyphs {
    SystemFonts *system; /* read when a character first needs it */
    bool system_was_read;
    int32_t cap_height; /* of the built-in font at PROBE_SIZE */
    int32_t face_count;
    Face faces[MAX_FACES];
    uint64_t uses;
    SizedFace sized[OPEN_SIZES];
    KnownCharacter known[KNOWN_CHARACTERS];
};

static TTF_Font *open_face(const Glyphs *glyphs, int32_t face, int32_t size) {
    const FontFile *file = &glyphs->faces[face].file;
    SDL_RWops *source = face == FACE_BUILT_IN
                            ? SDL_RWFromConstMem(BUILT_IN_FONT, (int)BUILT_IN_FONT_SIZE)
                            : SDL_RWFromFile(file->path, "rb");
    TTF_Font *font = source ? TTF_OpenFontIndexRW(source, 1, size, file->index) : NULL;
    if (font) TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    return font;
}

Glyphs *glyphs_create(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    Glyphs *glyphs = calloc(1, sizeof *glyphs);
    TTF_Font *probe = glyphs ? open_face(glyphs, FACE_BUILT_IN, PROBE_SIZE) : NULL;
    if (!probe) {
        error_set(error, "cannot load the built-in font: %s",
                  glyphs ? TTF_GetError() : "no memory");
        free(glyphs);
        TTF_Quit();
        return NULL;
    }
    glyphs->faces[glyphs->face_count++].probe = probe;
    TTF_GlyphMetrics32(probe, 'H', NULL, NULL, NULL, &glyphs->cap_height, NULL);
    return glyphs;
}

void glyphs_destroy(Glyphs *glyphs) {
    if (!glyphs) return;
    for (int i = 0; i < OPEN_SIZES; i++) TTF_CloseFont(glyphs->sized[i].font);
    for (int i = 0; i < glyphs->face_count; i++) TTF_CloseFont(glyphs->faces[i].probe);
    system_fonts_destroy(glyphs->system);
    free(glyphs);
    TTF_Quit();
}

static TTF_Font *sized_font(Glyphs *glyphs, int32_t face, int32_t size) {
    SizedFace *oldest = glyphs->sized;
    for (SizedFace *sized = glyphs->sized; sized < glyphs->sized + OPEN_SIZES; sized++) {
        if (sized->font && sized->face == face && sized->size == size) {
            sized->last_use = ++glyphs->uses;
            return sized->font;
        }
        if (sized->last_use < oldest->last_use) oldest = sized;
    }
    TTF_CloseFont(oldest->font);
    *oldest = (SizedFace){open_face(glyphs, face, size), face, size, ++glyphs->uses};
    return oldest->font;
}

static int32_t face_of_file(Glyphs *glyphs, FontFile file) {
    for (int32_t face = 1; face < glyphs->face_count; face++)
        if (glyphs->faces[face].file.path == file.path) return face;
    if (glyphs->face_count == MAX_FACES) return FACE_MISSING;
    int32_t face = glyphs->face_count++;
    glyphs->faces[face].file = file;
    glyphs->faces[face].probe = open_face(glyphs, face, PROBE_SIZE);
    return face;
}

static bool face_has(const Glyphs *glyphs, int32_t face, uint32_t character) {
    return face != FACE_MISSING && glyphs->faces[face].probe &&
           TTF_GlyphIsProvided32(glyphs->faces[face].probe, character);
}

static int32_t search_faces(Glyphs *glyphs, uint32_t character) {
    if (face_has(glyphs, FACE_BUILT_IN, character)) return FACE_BUILT_IN;
    if (!glyphs->system_was_read) glyphs->system = system_fonts_create();
    glyphs->system_was_read = true;
    FontFile file;
    int32_t cursor = 0;
    while (glyphs->system && system_fonts_next(glyphs->system, character, &cursor, &file)) {
        int32_t face = face_of_file(glyphs, file);
        if (face_has(glyphs, face, character)) return face;
    }
    return FACE_MISSING;
}

int32_t glyphs_face_for(Glyphs *glyphs, uint32_t character) {
    KnownCharacter *known = &glyphs->known[character % KNOWN_CHARACTERS];
    if (known->character != character)
        *known = (KnownCharacter){character, search_faces(glyphs, character)};
    return known->face;
}

int32_t glyphs_cap_height(const Glyphs *glyphs, int32_t size) {
    return glyphs->cap_height * size / PROBE_SIZE;
}

/* Characters in a row that share a font. */
typedef struct {
    TTF_Font *font;
    char text[GLYPHS_MAX_BYTES];
} Run;

static bool next_run(Glyphs *glyphs, const char **text, int32_t size, Run *run) {
    int32_t run_face = FACE_MISSING, character;
    utf8proc_ssize_t length = 0, step;
    while (**text && (step = utf8proc_iterate((const uint8_t *)*text, -1, &character)) > 0) {
        int32_t face = glyphs_face_for(glyphs, (uint32_t)character);
        if (face == FACE_MISSING) {
            face = FACE_BUILT_IN;
            character = '?';
        }
        if ((length > 0 && face != run_face) || length + step >= GLYPHS_MAX_BYTES) break;
        run_face = face;
        length += utf8proc_encode_char(character, (uint8_t *)run->text + length);
        *text += step;
    }
    run->text[length] = '\0';
    run->font = length > 0 ? sized_font(glyphs, run_face, size) : NULL;
    return run->font != NULL;
}

static int32_t run_width(const Run *run) {
    int width = 0;
    TTF_SizeUTF8(run->font, run->text, &width, NULL);
    return width;
}

int32_t glyphs_width(Glyphs *glyphs, const char *text, int32_t size) {
    int32_t width = 0;
    for (Run run; next_run(glyphs, &text, size, &run);) width += run_width(&run);
    return width;
}

static void draw_run(const Run *run, uint32_t rgb, const GlyphSheet *sheet, int32_t left) {
    SDL_Surface *drawn = TTF_RenderUTF8_Blended(run->font, run->text, (SDL_Color){0, 0, 0, 255});
    if (!drawn) return;
    int32_t top = sheet->baseline - TTF_FontAscent(run->font);
    for (int32_t y = SDL_max(0, -top); y < SDL_min(drawn->h, sheet->height - top); y++) {
        const uint32_t *from = (const uint32_t *)drawn->pixels + (size_t)(y * drawn->pitch / 4);
        uint32_t *to = sheet->pixels + (size_t)(top + y) * (size_t)sheet->width;
        for (int32_t x = SDL_max(0, -left); x < SDL_min(drawn->w, sheet->width - left); x++)
            if (from[x] >> 24 > to[left + x] >> 24) to[left + x] = (from[x] & 0xFF000000) | rgb;
    }
    SDL_FreeSurface(drawn);
}

void glyphs_draw(Glyphs *glyphs, const char *text, int32_t size, uint32_t rgb,
                 const GlyphSheet *sheet) {
    Run run;
    for (int32_t left = sheet->left; left < sheet->width && next_run(glyphs, &text, size, &run);) {
        draw_run(&run, rgb, sheet, left);
        left += run_width(&run);
    }
}
