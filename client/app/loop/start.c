#include "app/loop/start.h"

#include "app/screens/screens.h"
#include "base/text.h"
#include "platform/storage.h"

#include <stdlib.h>

static void find_folder(App *app) {
    if (!storage_find_folder(app->folder, sizeof app->folder))
        fprintf(stderr, "ringout: there is no folder for settings, so nothing will be saved\n");
    app->settings = settings_default();
    app->settings_file = key_file_create(&SETTINGS_FORMAT, &app->settings, app->folder);
    app->pins_file = key_file_create(&PINS_FORMAT, &app->pins, app->folder);
}

static bool open_window(App *app, Error *error) {
    const Flags *flags = &app->flags;
    bool given = flags->window_width != 0;
    app->window =
        window_open(given ? flags->window_width : app->settings.window_width,
                    given ? flags->window_height : app->settings.window_height, !given, error);
    if (app->window) app->painter = painter_create(window_canvas(app->window), error);
    if (!app->painter) return false;
    painter_begin(app->painter);
    app->unattended = flags->seconds > 0 || window_is_headless(app->window);
    ui_init(&app->ui, app->window, app->painter);
    app->audio = audio_open();
    app_apply_settings(app);
    return match_view_open(&app->match_view) || error_set(error, "there is no memory for the game");
}

App *app_create(const Edition *edition, const Flags *flags, Error *error) {
    App *app = calloc(1, sizeof *app);
    if (!app) {
        error_set(error, "there is no memory for the game");
        return NULL;
    }
    app->edition = edition;
    app->flags = *flags;
    app->visit_screen = &VISIT_SCREEN;
    app->plan = (Plan){.kind = flags->local ? PLAN_LOCAL : PLAN_JOIN,
                       .server = flags->server,
                       .match = flags->match,
                       .spectate = flags->spectate};
    text_copy(app->plan.password, sizeof app->plan.password, flags->password);
    find_folder(app);
    Error damage;
    if (key_file_load(&app->settings_file, &damage)) damage.text[0] = '\0';
    app->settings_damage = damage;
    if (open_window(app, error)) return app;
    if (damage.text[0]) fprintf(stderr, "ringout: %s\n", damage.text);
    app_destroy(app);
    return NULL;
}

void app_begin(App *app, const Screen *first) {
    app->started_at = app->now = os_now();
    screens_open(app, &TITLE_SCREEN);
    if (first) screens_open(app, first);
    if (app->settings_damage.text[0])
        app_warn(app, "A problem with your settings", app->settings_damage.text);
    screens_settle(app);
}

void app_destroy(App *app) {
    if (app->screens.depth > 0) {
        app->quitting = true;
        screens_close(app, &TITLE_SCREEN);
        screens_settle(app);
        app_save_settings(app);
    }
    match_view_close(&app->match_view);
    audio_close(app->audio);
    if (app->painter) painter_destroy(app->painter);
    window_close(app->window);
    key_file_free(&app->settings_file);
    key_file_free(&app->pins_file);
    pins_free(&app->pins);
    free(app);
}
