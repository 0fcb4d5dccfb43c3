/* Without fontconfig: the fonts that Windows and macOS come with. */
#include "platform/sdl/system_fonts.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const STOCK_FONTS[] = {
#ifdef _WIN32
    "segoeuib.ttf", "YuGothB.ttc",  "msgothic.ttc", "msyhbd.ttc",   "malgunbd.ttf",
    "NirmalaB.ttf", "LeelaUIb.ttf", "ebrimabd.ttf", "seguisym.ttf", "arial.ttf",
#else
    "Helvetica.ttc",        "ヒラギノ角ゴシック W6.ttc",      "Hiragino Sans GB.ttc",
    "AppleSDGothicNeo.ttc", "Supplemental/Arial Unicode.ttf", "Apple Symbols.ttf",
#endif
};

enum { STOCK_FONT_COUNT = sizeof STOCK_FONTS / sizeof *STOCK_FONTS };

struct SystemFonts {
    char paths[STOCK_FONT_COUNT][512];
};

SystemFonts *system_fonts_create(void) {
#ifdef _WIN32
    const char *root = SDL_getenv("WINDIR") ? SDL_getenv("WINDIR") : "C:/Windows";
#else
    const char *root = "/System/Library";
#endif
    SystemFonts *fonts = calloc(1, sizeof *fonts);
    for (size_t i = 0; fonts && i < STOCK_FONT_COUNT; i++)
        snprintf(fonts->paths[i], sizeof fonts->paths[i], "%s/Fonts/%s", root, STOCK_FONTS[i]);
    return fonts;
}

void system_fonts_destroy(SystemFonts *fonts) {
    free(fonts);
}

bool system_fonts_next(SystemFonts *fonts, uint32_t character, int32_t *cursor, FontFile *file) {
    (void)character;
    if (*cursor >= STOCK_FONT_COUNT) return false;
    *file = (FontFile){fonts->paths[(*cursor)++], 0};
    return true;
}
