/* window_sdl.h: what the desktop's main loop does with its window. A browser runs a page's loop. */
#pragma once

#include "platform/event.h"
#include "platform/window.h"

/* May block for as long as the player drags the window. */
bool window_poll_event(Window *window, Event *event);

void window_present(Window *window);
void window_wait_for_next_frame(Window *window);

/* Saves what has been drawn and not yet presented. */
bool window_save_png(const Window *window, const char *path, Error *error);

/* Has the system open a link or a folder's file URL. */
bool desktop_open_url(const char *url);
