#include "app/desktop/desktop.h"

#include "app/loop/frame.h"
#include "app/loop/start.h"
#include "app/screens/learning.h"
#include "app/store/replay_file.h"
#include "base/recorder/recorder.h"
#include "platform/sdl/window_sdl.h"

static const uint64_t REPLAYS_MAX_BYTES = 200 << 20;
static const Micros ROUTER_PATIENCE = SECOND; /* at exit, once the window is gone */

static ReplaySink start_recording(App *app) {
    Error error;
    if (app->settings.record && app->folder[0]) {
        app->recorder =
            recorder_create(app_path(app, REPLAYS_FOLDER).text, REPLAYS_MAX_BYTES, &error);
        if (!app->recorder) fprintf(stderr, "ringout: %s\n", error.text);
    }
    return recorder_sink(app->recorder);
}

static void stop_recording(App *app) {
    if (app->recorder) recorder_destroy(app->recorder);
    app->recorder = NULL;
}

static void open_file(App *app, const char *path) {
    screens_close(app, &REPLAY_SCREEN);
    replay_watch(app, path);
}

static const TitleEntry TITLE_ENTRIES[] = {
    {"Play against bots", &VISIT_SCREEN, app_plan_local_game},
    {"Join a game", &JOIN_SCREEN, NULL},
    {"Host a game", &HOST_SETUP_SCREEN, NULL},
    {"Replays", &REPLAYS_SCREEN, NULL},
    {"Settings", &SETTINGS_SCREEN, NULL},
    {"Quit", NULL, NULL},
};

static const Edition DESKTOP_EDITION = {
    .title_entries = TITLE_ENTRIES,
    .title_entry_count = sizeof TITLE_ENTRIES / sizeof *TITLE_ENTRIES,
    .invite_screen = &INVITE_SCREEN,
    .hosted_link = invite_best_link,
    .check_key = trust_check,
    .start_recording = start_recording,
    .stop_recording = stop_recording,
    .open_file = open_file,
};

/* A bad file on the command line is a failure of the call, and opens no window. */
static bool open_given_files(const Flags *flags, Playback **playback, Error *error) {
    if (flags->replay[0]) {
        *playback = replay_file_open(flags->replay, error);
        return *playback != NULL;
    }
    Stage stage = {0};
    bool loaded = !flags->local || hosting_load_map(&stage, flags->match.map, error);
    if (stage.was_guessed)
        fprintf(stderr,
                "ringout: %s needed a guess; 'ringout-server check-map' shows how it was read\n",
                flags->match.map);
    stage_free(&stage);
    return loaded;
}

static const Screen *choose_first_screen(App *app) {
    if (app->playback) return &REPLAY_SCREEN;
    if (app->flags.dojo) return &DOJO_SCREEN;
    return app->flags.local || app->flags.server.host[0] ? &VISIT_SCREEN : NULL;
}

static Micros serve_network(void *context, Micros now) {
    App *app = context;
    Micros uplink_due = uplink_serve(&app->uplink, now), lan_due = lan_serve(&app->lan, now);
    return uplink_due < lan_due ? uplink_due : lan_due;
}

bool desktop_start(Desktop *desktop, const Flags *flags, Error *error) {
    *desktop = (Desktop){0};
    Playback *playback = NULL;
    if (open_given_files(flags, &playback, error))
        desktop->app = app_create(&DESKTOP_EDITION, flags, error);
    App *app = desktop->app;
    if (!app || !net_thread_start(&desktop->net_thread, serve_network, app, error)) {
        playback_close(playback);
        desktop_stop(desktop);
        return false;
    }
    app->playback = playback;
    app_begin(app, choose_first_screen(app));
    return true;
}

void desktop_stop(Desktop *desktop) {
    port_mapping_stop(desktop->mapping);
    desktop->mapping = NULL;
    net_thread_stop(&desktop->net_thread);
    if (desktop->app) {
        playback_close(desktop->app->playback);
        app_destroy(desktop->app);
    }
    desktop->app = NULL;
    port_mapping_await_removals(os_now() + ROUTER_PATIENCE);
}

/* The router forwards the ports for as long as a game is hosted. */
static void follow_hosting(Desktop *desktop) {
    App *app = desktop->app;
    bool is_wanted = desktop->may_ask_router && app->settings.port_mapping && app->uplink.hosting &&
                     app->plan.kind == PLAN_HOST;
    if (!is_wanted) {
        port_mapping_stop(desktop->mapping);
        desktop->mapping = NULL;
    } else if (!desktop->mapping) {
        uint16_t port = app->plan.server.port;
        desktop->mapping =
            port_mapping_start(&(PortMappingConfig){.udp_port = port,
                                                    .tcp_port = app->serves_page ? port : 0,
                                                    .lease = PORT_MAPPING_LEASE});
    }
    app->mapping = port_mapping_status(desktop->mapping);
}

static bool poll_event(Desktop *desktop, Event *event) {
    net_thread_release(&desktop->net_thread);
    bool polled = window_poll_event(desktop->app->window, event);
    net_thread_hold(&desktop->net_thread);
    return polled;
}

/* A timed run waits for the connection, so that its exit code says whether that worked. */
static bool time_is_up(const App *app) {
    bool is_connecting = screens_holds(app, &VISIT_SCREEN) && !app->match_view.scene;
    return app->flags.seconds > 0 && app_seconds(app) >= app->flags.seconds && !is_connecting;
}

static void finish_timed_run(App *app) {
    Error error;
    app->quitting = true;
    if (app->flags.screenshot[0] && !window_save_png(app->window, app->flags.screenshot, &error))
        app_fail(app, "No screenshot", error.text);
}

bool desktop_run_frame(Desktop *desktop) {
    App *app = desktop->app;
    for (Event event; poll_event(desktop, &event);) app_handle_event(app, &event);
    Error error;
    if (app->recorder && recorder_take_failure(app->recorder, &error))
        hud_notice(app->match_view.hud, error.text);
    app_update(app);
    follow_hosting(desktop);
    if (app->quitting) return false;

    bool is_last = time_is_up(app), is_drawn = is_last || !window_is_minimised(app->window);
    app_finish_frame(app, is_drawn);
    if (is_last) finish_timed_run(app);

    net_thread_wake(&desktop->net_thread);
    net_thread_release(&desktop->net_thread);
    if (is_drawn) window_present(app->window);
    window_wait_for_next_frame(app->window);
    net_thread_hold(&desktop->net_thread);
    return !app->quitting;
}
