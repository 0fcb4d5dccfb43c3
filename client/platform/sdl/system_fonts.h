/* system_fonts.h: the installed fonts that may have a character, best first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *path; /* valid until system_fonts_destroy */
    int32_t index;    /* of the face within the file */
} FontFile;

typedef struct SystemFonts SystemFonts;

/* Reads the system's list of fonts, which takes a moment. Returns NULL if it cannot. */
SystemFonts *system_fonts_create(void);
void system_fonts_destroy(SystemFonts *fonts);

/* Start with `*cursor` at 0. Returns false when there is no other font to try. */
bool system_fonts_next(SystemFonts *fonts, uint32_t character, int32_t *cursor, FontFile *file);
