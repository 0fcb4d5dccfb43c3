#include "app/loop/start.h"

#include "app/screens/screens.h"
#include "app/store/replay_file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void find_folder(App *app) {
    char *folder = SDL_GetPrefPath(NULL, "ringout");
    if (folder && strlen(folder) < sizeof app->folder) {
        text_copy(app->folder, sizeof app->folder, folder);
    } else {
        fprintf(stderr, "ringout: there is no folder for settings, so nothing will be saved\n");
    }
    SDL_free(folder);
    app->settings = settings_default();
    app->settings_file = key_file_create(&SETTINGS_FORMAT, &app->settings, app->folder);
    app->pins_file = key_file_create(&PINS_FORMAT, &app->pins, app->folder);
}

/* A bad file on the command line is a failure of the call, and opens no window. */
static bool open_given_files(App *app, Error *error) {
    if (app->flags.replay[0]) {
        app->playback = replay_file_open(app->flags.replay, error);
        return app->playback != NULL;
    }
    Stage stage = {0};
    bool loaded = !app->flags.local || hosting_load_map(&stage, app->flags.match.map, error);
    stage_free(&stage);
    return loaded;
}

static bool open_window(App *app, Error *error) {
    const Flags *flags = &app->flags;
    bool given = flags->window_width != 0;
    if (!window_open(&app->window, given ? flags->window_width : app->settings.window_width,
                     given ? flags->window_height : app->settings.window_height, !given, error))
        return false;
    app->unattended = flags->seconds > 0 || window_is_headless();
    ui_init(&app->ui, app->window.sdl, app->window.painter);
    app->audio = audio_open();
    app_apply_settings(app);
    return match_view_open(&app->match_view) || error_set(error, "there is no memory for the game");
}

static void open_first_screens(App *app) {
    const Flags *flags = &app->flags;
    app->visit_screen = &VISIT_SCREEN;
    screens_open(app, &TITLE_SCREEN);
    if (app->playback) screens_open(app, &REPLAY_SCREEN);
    if (!flags->local && !flags->server.host[0]) return;
    app->plan = (Plan){.kind = flags->local ? PLAN_LOCAL : PLAN_JOIN,
                       .server = flags->server,
                       .match = flags->match,
                       .spectate = flags->spectate};
    text_copy(app->plan.password, sizeof app->plan.password, flags->password);
    screens_open(app, &VISIT_SCREEN);
}

static Micros serve_network(void *context, Micros now) {
    App *app = context;
    Micros uplink_due = uplink_serve(&app->uplink, now), lan_due = lan_serve(&app->lan, now);
    return SDL_min(uplink_due, lan_due);
}

App *app_create(const Flags *flags, Error *error) {
    App *app = calloc(1, sizeof *app);
    if (!app) {
        error_set(error, "there is no memory for the game");
        return NULL;
    }
    app->flags = *flags;
    find_folder(app);
    if (!open_given_files(app, error)) {
        app_destroy(app);
        return NULL;
    }
    Error damage;
    bool settings_are_good = key_file_load(&app->settings_file, &damage);
    if (!open_window(app, error) ||
        !net_thread_start(&app->net_thread, serve_network, app, error)) {
        if (!settings_are_good) fprintf(stderr, "ringout: %s\n", damage.text);
        app_destroy(app);
        return NULL;
    }
    app->started_at = app->now = os_now();
    open_first_screens(app);
    if (!settings_are_good) app_warn(app, "A problem with your settings", damage.text);
    screens_settle(app);
    return app;
}

void app_destroy(App *app) {
    if (app->screens.depth > 0) {
        app->quitting = true;
        screens_close(app, &TITLE_SCREEN);
        screens_settle(app);
        app_save_settings(app);
    }
    net_thread_stop(&app->net_thread);
    playback_close(app->playback);
    match_view_close(&app->match_view);
    audio_close(app->audio);
    devices_close(&app->devices);
    window_close(&app->window);
    key_file_free(&app->settings_file);
    key_file_free(&app->pins_file);
    pins_free(&app->pins);
    free(app);
}
