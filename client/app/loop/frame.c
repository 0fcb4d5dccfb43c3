#include "app/loop/frame.h"

#include "app/screens/screens.h"

static void run_pass(App *app, bool drawing) {
    static const MenuSound SOUNDS[] = {[UI_MOVED] = MENU_SOUND_MOVE,
                                       [UI_ACCEPTED] = MENU_SOUND_ACCEPT,
                                       [UI_WENT_BACK] = MENU_SOUND_BACK};
    screens_run(app, drawing);
    if (app->ui.feedback != UI_QUIET) audio_play_menu(app->audio, SOUNDS[app->ui.feedback]);
    app->ui.feedback = UI_QUIET;
}

static void note_window_size(App *app, const SDL_WindowEvent *event) {
    Uint32 not_chosen = SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED;
    if (event->event != SDL_WINDOWEVENT_RESIZED || app->flags.window_width ||
        (SDL_GetWindowFlags(app->window.sdl) & not_chosen))
        return;
    app->settings.window_width = SDL_clamp(event->data1, 1, WINDOW_MAX_SIDE);
    app->settings.window_height = SDL_clamp(event->data2, 1, WINDOW_MAX_SIDE);
}

static bool asks_for_fullscreen(const App *app, const SDL_Event *event, Signal signal) {
    if (signal.kind != SIGNAL_PRESS || screens_top(app) == &REBIND_SCREEN) return false;
    if (event->type == SDL_KEYDOWN) {
        SDL_Keysym key = event->key.keysym;
        if (key.sym == SDLK_RETURN && (key.mod & KMOD_ALT)) return true;
        if (app->ui.field && !(key.sym & SDLK_SCANCODE_MASK)) return false;
    }
    Intent intent;
    return bindings_find(&app->settings.bindings, device_scheme(signal.device), signal.control,
                         &intent) &&
           intent == INTENT_FULLSCREEN;
}

static void toggle_fullscreen(App *app) {
    app->settings.fullscreen = !(SDL_GetWindowFlags(app->window.sdl) & SDL_WINDOW_FULLSCREEN);
    app->flags.window_width = 0;
    app_apply_settings(app);
}

static void handle_event(App *app, const SDL_Event *event) {
    window_handle_event(&app->window, event);
    audio_handle_event(app->audio, event);
    Signal signal = devices_read(&app->devices, event);
    if (event->type == SDL_QUIT) app->quitting = true;
    if (event->type == SDL_WINDOWEVENT) note_window_size(app, &event->window);
    if (asks_for_fullscreen(app, event, signal)) {
        toggle_fullscreen(app);
    } else if (!screens_handle(app, event, signal) &&
               ui_handle(&app->ui, event, signal, app->now)) {
        run_pass(app, false);
    }
    screens_settle(app);
}

static void free_event(SDL_Event *event) {
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
#endif
}

static bool poll_event(App *app, SDL_Event *event) {
    net_thread_release(&app->net_thread);
    bool polled = SDL_PollEvent(event);
    net_thread_hold(&app->net_thread);
    return polled;
}

static void update(App *app) {
    Micros now = os_now();
    app->elapsed = now - app->now;
    app->now = now;
    uplink_serve(&app->uplink, now);
    if (ui_repeat(&app->ui, now)) run_pass(app, false);
    screens_settle(app);
    screens_update(app);
    screens_settle(app);
    audio_update(app->audio, app->match_view.scene, app->elapsed);
}

/* A timed run waits for the connection, so that its exit code says whether that worked. */
static bool time_is_up(const App *app) {
    bool is_connecting = screens_holds(app, &VISIT_SCREEN) && !app->match_view.scene;
    return app->flags.seconds > 0 && app_seconds(app) >= app->flags.seconds && !is_connecting;
}

static void finish_timed_run(App *app) {
    Error error;
    app->quitting = true;
    if (app->flags.screenshot[0] && !window_save_png(&app->window, app->flags.screenshot, &error))
        app_fail(app, "No screenshot", error.text);
}

bool app_run_frame(App *app) {
    for (SDL_Event event; poll_event(app, &event); free_event(&event)) handle_event(app, &event);
    update(app);
    if (app->quitting) return false;

    bool is_last = time_is_up(app), is_drawn = is_last || !window_is_minimised(&app->window);
    if (is_drawn) {
        painter_begin(app->window.painter);
        screens_draw_scenery(app);
        run_pass(app, true);
    }
    if (is_last) finish_timed_run(app);
    app->match_view.scene = NULL;

    net_thread_release(&app->net_thread);
    if (is_drawn) SDL_RenderPresent(app->window.renderer);
    window_wait_for_next_frame(&app->window);
    net_thread_hold(&app->net_thread);
    return !app->quitting;
}
