#include "app/window.h"

#include "app/store/settings.h"
#include "base/os/os.h"
#include "embedded/WINDOW_ICON.h"

#include <SDL_image.h>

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

bool window_is_headless(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0);
}

static bool start_video(Error *error) {
    set_hints();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (window_is_headless() && !(asked && *asked))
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

bool window_open(Window *window, int width, int height, bool must_fit, Error *error) {
    *window = (Window){0};
    if (!start_video(error)) return false;
    SDL_Rect room;
    if (must_fit && !window_is_headless() && SDL_GetDisplayUsableBounds(0, &room) == 0) {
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
    window->painter = painter_create(window->renderer, error);
    if (window->painter) painter_begin(window->painter);
    return window->painter != NULL;
}

void window_close(Window *window) {
    if (window->painter) painter_destroy(window->painter);
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->sdl) SDL_DestroyWindow(window->sdl);
    SDL_Quit();
}

bool window_is_minimised(const Window *window) {
    return SDL_GetWindowFlags(window->sdl) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

void window_handle_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET)
        painter_reset(window->painter);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_set_title(Window *window, const char *subject) {
    char title[128];
    snprintf(title, sizeof title, "%s%sRingout", subject, *subject ? " - " : "");
    SDL_SetWindowTitle(window->sdl, title);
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
