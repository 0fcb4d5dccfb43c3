/* window.h: SDL's window and renderer, and the pace of frames. */
#pragma once

#include "base/micros.h"
#include "view/draw/painter.h"

#include <SDL.h>

typedef struct {
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    Painter *painter;
    int32_t frame_cap;
    Micros next_frame;
} Window;

/* Starts SDL. Fails where there is no display, unless SDL_VIDEODRIVER asks for none. Close it
 * even then. With `must_fit`, the window is no larger than the display. */
bool window_open(Window *window, int width, int height, bool must_fit, Error *error);
void window_close(Window *window);

/* Whether the driver is one that shows nothing to anybody. */
bool window_is_headless(void);
bool window_is_minimised(const Window *window);

void window_handle_event(Window *window, const SDL_Event *event);
void window_set_fullscreen(Window *window, bool fullscreen);
void window_set_title(Window *window, const char *subject);

/* In frames a second; 0 follows the display. */
void window_set_frame_cap(Window *window, int32_t cap);
void window_wait_for_next_frame(Window *window);

/* Saves what has been drawn and not yet presented. */
bool window_save_png(const Window *window, const char *path, Error *error);
