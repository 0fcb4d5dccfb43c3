/* glyphs_sdl.h: glyphs from SDL2_ttf, which needs to be told the font of each character. */
#pragma once

#include "platform/glyphs.h"

enum { FACE_MISSING = -1, FACE_BUILT_IN = 0 };

/* FACE_BUILT_IN, a system font from 1 up, or FACE_MISSING, which is drawn as a question mark. */
int32_t glyphs_face_for(Glyphs *glyphs, uint32_t character);
