/* gamepads_sdl.h: the gamepads that are open. There is one set, as there is one SDL. */
#pragma once

#include "platform/event.h"
#include "platform/gamepads.h"

#include <SDL.h>

/* Opens and closes pads as they come and go. Gives EVENT_NONE for what is not a pad's event. */
Event gamepads_read(const SDL_Event *from);
void gamepads_close(void);
