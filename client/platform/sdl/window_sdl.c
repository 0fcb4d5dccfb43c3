#include "platform/sdl/window_sdl.h"

#include "base/os/os.h"
#include "embedded/WINDOW_ICON.h"
#include "platform/sdl/canvas_sdl.h"
#include "platform/sdl/events_sdl.h"
#include "platform/sdl/gamepads_sdl.h"

#include <SDL_image.h>
#include <stdlib.h>

struct Window {
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    Canvas *canvas;
    SDL_Event last_event; /* holds the text of the event that was last given */
    int32_t frame_cap;
    Micros next_frame;
};

enum { USUAL_REFRESH_RATE = 60, LOWEST_RATE = 10, MINIMISED_RATE = 5 };

static void set_hints(void) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* moves the work to the present, off the lock */
    /* By name, because the oldest SDL that works does not know these. */
    SDL_SetHint("SDL_APP_NAME", "Ringout");
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
}

static bool driver_is_headless(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0);
}

static bool start_video(Error *error) {
    set_hints();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (driver_is_headless() && !(asked && *asked))
        return error_set(error, "there is no display to open a window on. To host a game without "
                                "one, run ringout-server");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* the game works without it */
    return true;
}

/* An SDL2_image without SVG leaves the system's icon. */
static void set_icon(SDL_Window *window) {
    SDL_Surface *icon = IMG_Load_RW(SDL_RWFromConstMem(WINDOW_ICON, (int)WINDOW_ICON_SIZE), 1);
    if (icon) SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

static bool create(Window *window, int width, int height, bool must_fit, Error *error) {
    if (!start_video(error)) return false;
    SDL_Rect room;
    if (must_fit && !driver_is_headless() && SDL_GetDisplayUsableBounds(0, &room) == 0) {
        width = SDL_min(width, room.w);
        height = SDL_min(height, room.h);
    }
    window->sdl = SDL_CreateWindow(
        "Ringout", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SDL_max(width, WINDOW_MIN_WIDTH),
        SDL_max(height, WINDOW_MIN_HEIGHT), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->sdl) return error_set(error, "cannot open a window: %s", SDL_GetError());
    set_icon(window->sdl);
    SDL_SetWindowMinimumSize(window->sdl, WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT);
    window->renderer = SDL_CreateRenderer(window->sdl, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!window->renderer) window->renderer = SDL_CreateRenderer(window->sdl, -1, 0);
    if (!window->renderer) return error_set(error, "cannot draw in the window: %s", SDL_GetError());
    window->canvas = canvas_create(window->renderer);
    SDL_StopTextInput();
    return true;
}

Window *window_open(int width, int height, bool must_fit, Error *error) {
    Window *window = calloc(1, sizeof *window);
    error_set(error, "there is no memory for the window");
    if (window && create(window, width, height, must_fit, error)) return window;
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window) return;
    event_free_sdl(&window->last_event);
    gamepads_close();
    canvas_destroy(window->canvas);
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->sdl) SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    free(window);
}

struct Canvas *window_canvas(const Window *window) {
    return window->canvas;
}

WindowSize window_size(const Window *window) {
    int width = 1, height = 1;
    SDL_GetWindowSize(window->sdl, &width, &height);
    return (WindowSize){(float)SDL_max(width, 1), (float)SDL_max(height, 1)};
}

bool window_is_headless(const Window *window) {
    (void)window;
    return driver_is_headless();
}

bool window_is_touch_screen(const Window *window) {
    (void)window;
    return false;
}

bool window_is_minimised(const Window *window) {
    return SDL_GetWindowFlags(window->sdl) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

bool window_poll_event(Window *window, Event *event) {
    do {
        event_free_sdl(&window->last_event);
        SDL_Event next;
        if (!SDL_PollEvent(&next)) return false;
        window->last_event = next;
        *event = event_from_sdl(&window->last_event);
    } while (event->kind == EVENT_NONE);
    return true;
}

bool window_is_fullscreen(const Window *window) {
    return SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN;
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->sdl, title);
}

void window_show_cursor(Window *window, bool shown) {
    (void)window;
    SDL_ShowCursor(shown);
}

void window_present(Window *window) {
    canvas_flush(window->canvas);
    SDL_RenderPresent(window->renderer);
}

void window_set_frame_cap(Window *window, int32_t cap) {
    if ((cap == 0) != (window->frame_cap == 0)) SDL_RenderSetVSync(window->renderer, cap == 0);
    window->frame_cap = cap;
}

/* Vsync is not to be trusted, so there is always a cap. When it follows the display it is a little
 * above the display's rate, which leaves the pacing to a vsync that works. */
static Micros frame_length(const Window *window) {
    if (window_is_minimised(window)) return SECOND / MINIMISED_RATE;
    if (window->frame_cap > 0) return SECOND / SDL_max(window->frame_cap, LOWEST_RATE);
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode) == 0 &&
                 mode.refresh_rate >= LOWEST_RATE;
    return SECOND / ((known ? mode.refresh_rate : USUAL_REFRESH_RATE) + 2);
}

void window_wait_for_next_frame(Window *window) {
    Micros now = os_now(), due = window->next_frame + frame_length(window);
    window->next_frame = SDL_max(due, now);
    os_sleep_until(window->next_frame);
}

bool window_save_png(const Window *window, const char *path, Error *error) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    SDL_Surface *frame =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    bool saved = frame &&
                 SDL_RenderReadPixels(window->renderer, NULL, SDL_PIXELFORMAT_RGB24, frame->pixels,
                                      frame->pitch) == 0 &&
                 IMG_SavePNG(frame, path) == 0;
    SDL_FreeSurface(frame);
    return saved || error_set(error, "cannot save the screenshot %s: %s", path, SDL_GetError());
}

bool desktop_open_url(const char *url) {
    return SDL_OpenURL(url) == 0;
}
