/* exhibit.h: a match of bots with its HUD and sound, which a test steps through. The same code is a
 * WebAssembly module, and part of a native program that shows what the module should draw. */
#pragma once

#include "view/easel.h"

#ifdef RINGOUT_WEB
#include "platform/web/imports.h"
#define EXHIBITED(name) PAGE_EXPORT(#name) name
#else
#define EXHIBITED(name) name
#endif

enum { EXHIBIT_WIDTH = 1280, EXHIBIT_HEIGHT = 720, EXHIBIT_TEXT_SIZE = 256 };

Easel *EXHIBITED(exhibit_open)(int32_t players);
void EXHIBITED(exhibit_play)(int32_t ticks);
void EXHIBITED(exhibit_draw)(void);

/* Draws what the caller has put in exhibit_text, in white on black. */
char *EXHIBITED(exhibit_text)(void);
void EXHIBITED(exhibit_draw_text)(void);

/* Hits on one's own player, all at once. `across` is 0 at the screen's left and 1 at its right. */
void EXHIBITED(exhibit_hit)(int32_t count, float across);
/* A frame of the menus' sound. */
void EXHIBITED(exhibit_listen)(float volume, float music_volume);

/* A line that shows what the text functions make of some awkward text, which follows from `seed`.
 */
const char *EXHIBITED(text_trial)(int32_t seed);
