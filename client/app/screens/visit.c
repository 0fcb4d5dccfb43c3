/* The way into a match: progress, the server's key, and whatever ends the visit. */
#include "app/screens/screens.h"

#include <string.h>

enum { WIDTH = 640 };

static const uint64_t REPLAYS_MAX_BYTES = 200 << 20;

typedef struct {
    bool key_has_changed;
    PublicKey pinned_key;
} Visit;

static void open_visit(App *app, void *state) {
    (void)state;
    Error error;
    if (app->settings.record && app->folder[0]) {
        app->recorder =
            recorder_create(app_path(app, REPLAYS_FOLDER).text, REPLAYS_MAX_BYTES, &error);
        if (!app->recorder) fprintf(stderr, "ringout: %s\n", error.text);
    }
    uplink_open(&app->uplink, &app->plan, app_player_name(app, 0), app->folder, app->recorder);
    pump_wake(&app->pump);
}

static void close_visit(App *app, void *state) {
    (void)state;
    uplink_close(&app->uplink);
    if (app->recorder) recorder_destroy(app->recorder);
    app->recorder = NULL;
}

/* The file is read each time, because another window of the game may have added to it. */
static void load_pins(App *app) {
    Error error;
    if (app->pins_file.may_write) pins_free(&app->pins);
    if (!key_file_load(&app->pins_file, &error))
        app_warn(app, "A problem with the known servers", error.text);
}

static void pin_and_trust(App *app) {
    PublicKey key = client_server_key(app->uplink.client);
    Error error = {"there is no memory to keep the server's key"};
    if (!pins_set(&app->pins, &app->plan.server, &key) || !key_file_save(&app->pins_file, &error))
        app_warn(app, "The server's key was not saved", error.text);
    client_trust_server(app->uplink.client);
}

static void refuse_changed_key(App *app) {
    char cause[NOTICE_SIZE + PATH_SIZE];
    snprintf(cause, sizeof cause,
             "the key of %s has changed since the last visit, so it may be another server. If that "
             "is expected, delete its line in %s",
             endpoint_short_text(&app->plan.server).text, app->pins_file.path);
    app_fail(app, "The server's key has changed", cause);
}

static void check_key(App *app, Visit *visit) {
    Client *client = app->uplink.client;
    if (app->plan.kind != PLAN_JOIN) {
        client_trust_server(client);
        return;
    }
    load_pins(app);
    const PublicKey *pinned = pins_find(&app->pins, &app->plan.server);
    PublicKey key = client_server_key(client);
    if (!pinned) {
        pin_and_trust(app);
    } else if (memcmp(pinned, &key, sizeof key) == 0) {
        client_trust_server(client);
    } else {
        *visit = (Visit){.key_has_changed = true, .pinned_key = *pinned};
        if (app->unattended) refuse_changed_key(app);
    }
}

static void report_failure(App *app, const ClientFailure *failure) {
    screens_close(app, &VISIT_SCREEN);
    if (failure->reason == GOODBYE_WRONG_PASSWORD && !app->unattended) {
        screens_open(app, &PASSWORD_SCREEN);
        return;
    }
    static const char *const TITLES[] = {[PLAN_LOCAL] = "Cannot start the match",
                                         [PLAN_HOST] = "Cannot host the game",
                                         [PLAN_JOIN] = "Cannot join the game"};
    bool was_in = screens_holds(app, &MATCH_SCREEN);
    app_fail(app, was_in ? "Disconnected" : TITLES[app->plan.kind], failure->sentence);
}

static void enter_match(App *app) {
    screens_open(app, &MATCH_SCREEN);
    if (app->plan.kind == PLAN_HOST) screens_open(app, &INVITE_SCREEN);
    if (app->plan.kind == PLAN_JOIN) settings_add_recent(&app->settings, &app->plan.server);
    app_save_settings(app);
}

static void update(App *app, void *state) {
    Visit *visit = state;
    const ClientFailure *failure = uplink_failure(&app->uplink);
    if (failure) report_failure(app, failure);
    if (failure || !app->uplink.client) return;

    const Screen *top = screens_top(app);
    ClientState progress = client_state(app->uplink.client);
    if (progress == CLIENT_CHECKING_KEY && !visit->key_has_changed) check_key(app, visit);
    if (progress == CLIENT_PLAYING && top == &VISIT_SCREEN) enter_match(app);
    if (app->plan.kind == PLAN_LOCAL)
        hosting_set_paused(app->uplink.hosting,
                           top != &VISIT_SCREEN && top != &MATCH_SCREEN && top != &CHAT_SCREEN);
}

static void show_key(Ui *ui, Rect row, const char *label, PublicKey key) {
    ui_caption(ui, cut_left(&row, 64), label);
    ui_text(ui, row, public_key_text(&key).text, (TextStyle){.size = 14, .color = THEME.text});
}

static void ask_about_key(App *app, Visit *visit) {
    enum { WIDE = 720 };
    Ui *ui = &app->ui;
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text,
             "%s answers with another key than on your last visit. Its owner may have set it up "
             "anew, or somebody may be posing as it to read your password and chat. If in doubt, "
             "ask the owner. Nothing has been sent yet.",
             endpoint_short_text(&app->plan.server).text);
    float height = ui_paragraph_height(ui, text, WIDE);
    Rect area = ui_panel(ui, "This server's key has changed", WIDE,
                         height + 2 * CAPTION_HEIGHT + BUTTON_HEIGHT + 6 * GAP);
    ui_paragraph(ui, cut_top(&area, height + GAP), text, THEME.text);
    show_key(ui, cut_top(&area, CAPTION_HEIGHT), "Before", visit->pinned_key);
    show_key(ui, cut_top(&area, CAPTION_HEIGHT), "Now", client_server_key(app->uplink.client));

    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Don't join")) screens_back(app);
    if (ui_button(ui, cut_right(&buttons, 260), "Trust the new key")) {
        visit->key_has_changed = false;
        load_pins(app);
        pin_and_trust(app);
    }
    window_set_title(&app->window, visit->key_has_changed ? "Changed key" : VISIT_SCREEN.title);
}

static void show_progress(App *app) {
    Ui *ui = &app->ui;
    Client *client = app->uplink.client;
    bool downloads = client && client_state(client) == CLIENT_DOWNLOADING;
    char text[ENDPOINT_TEXT_SIZE + 32] = "Setting up the match…";
    if (downloads) {
        snprintf(text, sizeof text, "Fetching the map: %.0f%%",
                 100.0 * client_download_share(client));
    } else if (app->plan.kind == PLAN_JOIN) {
        snprintf(text, sizeof text, "%s %s…", client ? "Connecting to" : "Looking up",
                 endpoint_short_text(&app->plan.server).text);
    }
    Rect area = ui_panel(ui, app->plan.kind == PLAN_JOIN ? "Joining" : "Starting", WIDTH,
                         30 + 14 + BUTTON_HEIGHT + 5 * GAP);
    ui_text(ui, cut_top(&area, 30), text, (TextStyle){.size = TEXT_BODY, .color = THEME.text});
    ui_progress(ui, cut_top(&area, 14), downloads ? client_download_share(client) : -1);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_back_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Cancel")) screens_back(app);
}

static void run(App *app, void *state) {
    Visit *visit = state;
    if (visit->key_has_changed) {
        ask_about_key(app, visit);
    } else {
        show_progress(app);
    }
}

const Screen VISIT_SCREEN = {.title = "Connecting",
                             .state_size = sizeof(Visit),
                             .open = open_visit,
                             .close = close_visit,
                             .update = update,
                             .run = run};
