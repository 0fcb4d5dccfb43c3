/* window.h: the one window that the game draws in. In a browser it is the page. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { WINDOW_MIN_WIDTH = 640, WINDOW_MIN_HEIGHT = 480, WINDOW_MAX_SIDE = 16384 };

typedef struct Window Window;

/* In points, which are the unit of the pointer. A point may be several pixels. */
typedef struct {
    float width, height;
} WindowSize;

/* Returns NULL where there is no display. With `must_fit`, the window is no larger than the
 * display. A page has the size that the browser gives it. */
Window *window_open(int width, int height, bool must_fit, Error *error);
void window_close(Window *window);

struct Canvas *window_canvas(const Window *window);
WindowSize window_size(const Window *window);

/* Whether it shows nothing to anybody, as in a test. */
bool window_is_headless(const Window *window);
bool window_is_minimised(const Window *window);
/* Whether fingers are the main way to point. */
bool window_is_touch_screen(const Window *window);

bool window_is_fullscreen(const Window *window);
void window_set_fullscreen(Window *window, bool fullscreen);
void window_set_title(Window *window, const char *title);
void window_show_cursor(Window *window, bool shown);

/* In frames a second; 0 follows the display. */
void window_set_frame_cap(Window *window, int32_t cap);
