/* The way into a match: its progress, and whatever ends the visit. */
#include "app/screens/match_seats.h"
#include "base/text.h"
#include "net/secret.h"
#include "net/secure/player_secret.h"
#include "netcode/client_room.h"
#include "platform/compression.h"

enum { WIDTH = 640 };

/* Without its file, a secret for this run still holds through a reconnect. */
static void load_secret(App *app) {
    app->has_secret = true;
    secret_generate(&app->secret, sizeof app->secret);
    Error cause;
    if (!app->folder[0] ||
        player_secret_load(&app->secret, app_path(app, "player.key").text, &cause))
        return;
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text,
             "%s.\nServers will take you for a new player until the file is mended or deleted.",
             cause.text);
    app_warn(app, "A problem with your player key", text);
}

static void open_visit(App *app, void *state) {
    (void)state;
    ReplaySink replays = {0};
    if (app->edition->start_recording) replays = app->edition->start_recording(app);
    uplink_open(&app->uplink, &app->plan, app_player_name(app, 0), app->folder, replays);
    app->uplink.config.inflate = PLATFORM_INFLATER; /* a client that joins is made later */
    app->serves_page = app->uplink.hosting && !hosting_page_trouble(app->uplink.hosting);
    if (app->plan.kind == PLAN_JOIN && !app->has_secret) load_secret(app);
    app->uplink.config.secret = app->secret;
}

static void close_visit(App *app, void *state) {
    (void)state;
    uplink_close(&app->uplink);
    if (app->edition->stop_recording) app->edition->stop_recording(app);
}

static const char *failure_title(const App *app) {
    const Plan *plan = &app->plan;
    if (screens_holds(app, &MATCH_SCREEN)) return "Disconnected";
    if (plan->kind == PLAN_LOCAL) return "Cannot start the match";
    if (plan->kind == PLAN_HOST) return "Cannot host the game";
    if (plan->purpose == ROOM_LIST) return "Cannot show the rooms";
    if (plan->purpose == ROOM_MAKE) return "Cannot make a room";
    return plan->server.code[0] ? "Cannot join the room" : "Cannot join the game";
}

static void set_room(App *app, const char *code) {
    app->plan.purpose = ROOM_JOIN;
    text_copy(app->plan.server.code, sizeof app->plan.server.code, code);
    if (app->edition->note_room) app->edition->note_room(app);
}

static void report_failure(App *app, const ClientFailure *failure) {
    screens_close(app, &VISIT_SCREEN);
    if (failure->reason == GOODBYE_WRONG_PASSWORD && !app->unattended) {
        screens_open(app, &PASSWORD_SCREEN);
        return;
    }
    app_fail(app, failure_title(app), failure->sentence);
    bool room_is_missing =
        failure->reason == GOODBYE_NO_SUCH_ROOM || failure->reason == GOODBYE_NO_ROOMS;
    if (room_is_missing && app->plan.server.code[0]) set_room(app, "");
}

static void show_rooms(App *app, const RoomList *list) {
    app->room_list = *list;
    app->room_list_key = client_server_key(app->uplink.client);
    settings_add_recent(&app->settings, &app->plan.server, list->totals.server_name);
    screens_close(app, &VISIT_SCREEN);
    screens_open(app, &ROOMS_SCREEN);
}

/* Whoever starts a game is first shown the next step: to invite friends, or alone to set it up. */
static void enter_match(App *app) {
    const Client *client = app->uplink.client;
    screens_open(app, &MATCH_SCREEN);
    if (app->plan.kind == PLAN_HOST) screens_open(app, app->edition->invite_screen);
    if (app->plan.kind == PLAN_LOCAL && app->plan.has_lobby) screens_open(app, &ROOM_SETUP_SCREEN);
    if (app->plan.kind == PLAN_JOIN) {
        if (app->plan.purpose == ROOM_MAKE) screens_open(app, &ROOM_INVITE_SCREEN);
        set_room(app, client_room(client)->info.code);
        settings_add_recent(&app->settings, &app->plan.server, client_server_name(client));
    }
    app_save_settings(app);
}

/* A lobby plays on behind the owner's screens, where it shows each change. */
static bool should_pause(const App *app) {
    const Screen *top = screens_top(app);
    bool in_menu = top != &VISIT_SCREEN && top != &MATCH_SCREEN && top != &CHAT_SCREEN;
    bool sets_up = screens_holds(app, &ROOM_SETUP_SCREEN) && app->match_view.board.status.in_lobby;
    return in_menu && !sets_up && !match_has_guests(app);
}

static void update(App *app, void *state) {
    (void)state;
    const ClientFailure *failure = uplink_failure(&app->uplink);
    /* To close the visit would also close a message that has not been read yet. */
    bool is_reading = screens_top(app) == &NOTICE_SCREEN && !screens_holds(app, &MATCH_SCREEN);
    const RoomList *list = app->uplink.client ? client_room_list(app->uplink.client) : NULL;
    if (list && !is_reading) show_rooms(app, list);
    if (failure && !list && !is_reading) report_failure(app, failure);
    if (failure || !app->uplink.client) return;

    const Screen *top = screens_top(app);
    ClientState progress = client_state(app->uplink.client);
    if (progress == CLIENT_CHECKING_KEY && top == &VISIT_SCREEN) app->edition->check_key(app);
    if (progress == CLIENT_PLAYING && top == &VISIT_SCREEN) enter_match(app);
    if (app->uplink.hosting) hosting_set_paused(app->uplink.hosting, should_pause(app));
}

static void run(App *app, void *state) {
    (void)state;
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
    /* One's own match starts at once, and an eager press of jump must not cancel it. */
    if (app->plan.kind != PLAN_JOIN && ui->command == COMMAND_ACCEPT) return;
    if (ui_back_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Cancel")) screens_back(app);
}

const Screen VISIT_SCREEN = {.title = "Connecting",

                             .open = open_visit,
                             .close = close_visit,
                             .update = update,
                             .run = run};
