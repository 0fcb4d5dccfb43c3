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

static void note_window_event(App *app, const Event *event) {
    if (event->kind == EVENT_QUIT) app->quitting = true;
    if (event->kind == EVENT_FULLSCREEN_LEFT) app->settings.fullscreen = false;
    if (event->kind != EVENT_RESIZED || app->flags.window_width) return;
    app->settings.window_width = int_clamp(event->width, 1, WINDOW_MAX_SIDE);
    app->settings.window_height = int_clamp(event->height, 1, WINDOW_MAX_SIDE);
}

static bool asks_for_fullscreen(const App *app, const Event *event, Signal signal) {
    if (signal.kind != SIGNAL_PRESS || screens_top(app) == &REBIND_SCREEN) return false;
    if (event->kind == EVENT_KEY_DOWN) {
        KeyEvent key = event->key;
        if (key.meaning == KEY_RETURN && (key.modifiers & MODIFIER_ALT)) return true;
        bool edits_text = key.meaning < KEY_CAPSLOCK || key.meaning == KEY_DELETE;
        if (app->ui.field && edits_text) return false;
    }
    Intent intent;
    return bindings_find(&app->settings.bindings, device_scheme(signal.device), signal.control,
                         &intent) &&
           intent == INTENT_FULLSCREEN;
}

static void toggle_fullscreen(App *app) {
    app->settings.fullscreen = !window_is_fullscreen(app->window);
    app->flags.window_width = 0;
    app_apply_settings(app);
}

void app_handle_event(App *app, const Event *event) {
    note_window_event(app, event);
    ui_note_device(&app->ui, event);
    Signal signal = devices_read(&app->devices, event);
    if (asks_for_fullscreen(app, event, signal)) {
        toggle_fullscreen(app);
    } else if (!screens_handle(app, event, signal) &&
               ui_handle(&app->ui, event, signal, app->now)) {
        run_pass(app, false);
        screens_find_widgets(app);
    }
    screens_settle(app);
}

void app_update(App *app) {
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

void app_finish_frame(App *app, bool is_drawn) {
    if (is_drawn) {
        painter_begin(app->painter);
        screens_draw_scenery(app);
        run_pass(app, true);
    }
    app->match_view.scene = NULL;
}
