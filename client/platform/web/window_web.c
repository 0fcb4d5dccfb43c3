#include "platform/gamepads.h"
#include "platform/web/canvas_web.h"
#include "platform/web/imports.h"
#include "platform/window.h"

#include <stdlib.h>

PAGE_IMPORT("window", "width") float page_width(void);
PAGE_IMPORT("window", "height") float page_height(void);
PAGE_IMPORT("window", "isHidden") bool page_is_hidden(void);
PAGE_IMPORT("window", "isTouchScreen") bool page_is_touch_screen(void);
PAGE_IMPORT("window", "isFullscreen") bool page_is_fullscreen(void);
PAGE_IMPORT("window", "setFullscreen") void page_set_fullscreen(bool fullscreen);
PAGE_IMPORT("window", "setTitle") void page_set_title(const char *title);
PAGE_IMPORT("window", "showCursor") void page_show_cursor(bool shown);
PAGE_IMPORT("window", "setFrameCap") void page_set_frame_cap(int32_t cap);
PAGE_IMPORT("gamepads", "rumble") void page_rumble(int index, float strength, int duration_ms);

struct Window {
    Canvas *canvas;
};

Window *window_open(int width, int height, bool must_fit, Error *error) {
    (void)width;
    (void)height;
    (void)must_fit;
    Window *window = malloc(sizeof *window);
    if (window) window->canvas = canvas_create();
    if (window && window->canvas) return window;
    free(window);
    error_set(error, "there is no memory for the window");
    return NULL;
}

void window_close(Window *window) {
    if (window) canvas_destroy(window->canvas);
    free(window);
}

Canvas *window_canvas(const Window *window) {
    return window->canvas;
}

WindowSize window_size(const Window *window) {
    (void)window;
    return (WindowSize){page_width(), page_height()};
}

bool window_is_headless(const Window *window) {
    (void)window;
    return false;
}

bool window_is_minimised(const Window *window) {
    (void)window;
    return page_is_hidden();
}

bool window_is_touch_screen(const Window *window) {
    (void)window;
    return page_is_touch_screen();
}

bool window_is_fullscreen(const Window *window) {
    (void)window;
    return page_is_fullscreen();
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    (void)window;
    page_set_fullscreen(fullscreen);
}

void window_set_title(Window *window, const char *title) {
    (void)window;
    page_set_title(title);
}

void window_show_cursor(Window *window, bool shown) {
    (void)window;
    page_show_cursor(shown);
}

void window_set_frame_cap(Window *window, int32_t cap) {
    (void)window;
    page_set_frame_cap(cap);
}

void gamepad_rumble(int index, float strength, int duration_ms) {
    page_rumble(index, strength, duration_ms);
}
