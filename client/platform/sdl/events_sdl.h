/* events_sdl.h: turns SDL's events into the game's. */
#pragma once

#include "platform/event.h"

#include <SDL.h>

/* EVENT_NONE for one that the game does not need. Its text points into `from`. */
Event event_from_sdl(const SDL_Event *from);

/* Frees the text that some of SDL's events own. */
void event_free_sdl(SDL_Event *event);
