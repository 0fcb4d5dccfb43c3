#include "platform/sdl/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

struct SystemFonts {
    FcConfig *config;
    FcFontSet *sorted;
};

static FcFontSet *sort_by_likeness(FcConfig *config) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:bold");
    if (!wanted) return NULL;
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *sorted = FcFontSort(config, wanted, FcFalse, NULL, &result);
    FcPatternDestroy(wanted);
    return sorted;
}

SystemFonts *system_fonts_create(void) {
    SystemFonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts) return NULL;
    fonts->config = FcInitLoadConfigAndFonts();
    if (fonts->config) fonts->sorted = sort_by_likeness(fonts->config);
    if (fonts->sorted) return fonts;
    system_fonts_destroy(fonts);
    return NULL;
}

void system_fonts_destroy(SystemFonts *fonts) {
    if (!fonts) return;
    if (fonts->sorted) FcFontSetDestroy(fonts->sorted);
    if (fonts->config) FcConfigDestroy(fonts->config);
    free(fonts);
}

static bool has_property(const FcPattern *font, const char *name) {
    FcBool value;
    return FcPatternGetBool(font, name, 0, &value) == FcResultMatch && value;
}

/* Bitmap and colour fonts come in fixed sizes, and cannot be tinted. */
static bool can_draw(const FcPattern *font, uint32_t character) {
    FcCharSet *characters;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character) && has_property(font, FC_OUTLINE) &&
           !has_property(font, FC_COLOR);
}

bool system_fonts_next(SystemFonts *fonts, uint32_t character, int32_t *cursor, FontFile *file) {
    while (*cursor < fonts->sorted->nfont) {
        const FcPattern *font = fonts->sorted->fonts[(*cursor)++];
        FcChar8 *path;
        int index = 0;
        if (!can_draw(font, character)) continue;
        if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) continue;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        *file = (FontFile){(const char *)path, index};
        return true;
    }
    return false;
}
