/* canvas_sdl.h: a canvas on an SDL renderer. */
#pragma once

#include "platform/canvas.h"

struct SDL_Renderer;

/* Borrows the renderer, which must outlive it. Returns NULL without memory. */
Canvas *canvas_create(struct SDL_Renderer *renderer);
