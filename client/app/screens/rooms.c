/* A server's rooms: make one, type a code, or pick from the list.
 *
 * A visit with ROOM_LIST has checked the server's key, given its password and fetched the first
 * list. This screen keeps the list fresh by itself, through the same uplink. */
#include "app/screens/name_field.h"
#include "app/screens/screens.h"
#include "base/text.h"
#include "game/modes/modes.h"
#include "net/secret.h"
#include "netcode/client_room.h"

#include <string.h>

enum { WIDTH = 860, HEIGHT = 560, ENTRY_HEIGHT = 60, COUNT_WIDTH = 190 };

static const Micros REFRESH_INTERVAL = 5 * SECOND;

typedef struct {
    Plan plan; /* that fetched the list */
    TextField code;
    NameField name;
    UiList list;
    bool is_fetching;
    Micros refresh_at;
    char trouble[SENTENCE_SIZE]; /* why the list is out of date, if it is */
} Rooms;

static void open_rooms(App *app, void *state) {
    Rooms *rooms = state;
    rooms->plan = app->plan;
    rooms->code = text_field_create("", ENDPOINT_TEXT_SIZE);
    name_field_follow(&rooms->name, app);
    rooms->refresh_at = app->now + REFRESH_INTERVAL;
}

static void stop_fetching(App *app, Rooms *rooms) {
    if (rooms->is_fetching) uplink_close(&app->uplink);
    rooms->is_fetching = false;
    rooms->refresh_at = app->now + REFRESH_INTERVAL;
}

static void close_rooms(App *app, void *state) {
    Rooms *rooms = state;
    stop_fetching(app, rooms);
    name_field_save(&rooms->name, app);
}

static void end_fetch(App *app, Rooms *rooms, const char *trouble) {
    text_copy(rooms->trouble, sizeof rooms->trouble, trouble);
    stop_fetching(app, rooms);
}

static void follow_fetch(App *app, Rooms *rooms) {
    Client *client = app->uplink.client;
    if (client && client_room_list(client)) {
        app->room_list = *client_room_list(client);
        end_fetch(app, rooms, "");
    } else if (uplink_failure(&app->uplink)) {
        end_fetch(app, rooms, uplink_failure(&app->uplink)->sentence);
    } else if (client && client_state(client) == CLIENT_CHECKING_KEY) {
        PublicKey key = client_server_key(client);
        if (memcmp(&key, &app->room_list_key, sizeof key) == 0)
            client_trust_server(client);
        else
            end_fetch(app, rooms, "The server now answers with another key.");
    }
}

static void update(App *app, void *state) {
    Rooms *rooms = state;
    name_field_follow(&rooms->name, app);
    if (rooms->is_fetching) {
        follow_fetch(app, rooms);
    } else if (screens_top(app) == &ROOMS_SCREEN && app->now >= rooms->refresh_at) {
        uplink_open(&app->uplink, &rooms->plan, app_player_name(app, 0), app->folder,
                    (ReplaySink){0});
        app->uplink.config.secret = app->secret; /* a locked server asks who this is */
        rooms->is_fetching = true;
    }
}

/* The token is new, because one that still has a seat would lead back to that seat's room. */
static void go_to(App *app, Rooms *rooms, RoomPurpose purpose, const char *code, bool listed) {
    app->plan = rooms->plan;
    app->plan.purpose = purpose;
    app->plan.listed = listed;
    text_copy(app->plan.server.code, sizeof app->plan.server.code, code);
    secret_generate(app->plan.token, TOKEN_SIZE);
    name_field_save(&rooms->name, app);
    stop_fetching(app, rooms);
    rooms->refresh_at = app->now; /* for when the player comes back */
    screens_open(app, app->visit_screen);
}

/* A code is said aloud as "otter 4729", and may be pasted with the link around it. */
static void join_by_code(App *app, Rooms *rooms) {
    char address[sizeof "host/" + TEXT_FIELD_SIZE] = "host/";
    size_t start = strlen(address), length = start;
    for (const char *at = rooms->code.text; *at; at++) {
        if (*at == '#' || *at == '/')
            length = start;
        else if (*at != ' ' && *at != '-')
            address[length++] = *at;
    }
    address[length] = '\0';
    Endpoint parsed;
    Error error = {"type the room's code, which its lobby shows at the top"};
    if (length > start && endpoint_parse(&parsed, address, DEFAULT_PORT, &error))
        go_to(app, rooms, ROOM_JOIN, parsed.code, false);
    else
        app_warn(app, "Cannot join the room", error.text);
}

static void describe(Ui *ui, Rect row, const RoomEntry *entry, Plate plate) {
    Rect top = rect_padded((Rect){row.x, row.y + 4, row.w, 28}), bottom = rect_moved(top, 0, 23);
    char text[256];
    snprintf(text, sizeof text, "%d / %d players", entry->players, entry->max_players);
    ui_text(ui, cut_right(&top, COUNT_WIDTH), text,
            (TextStyle){TEXT_BODY, plate.ink, ALIGN_RIGHT, false});
    snprintf(text, sizeof text, "%.*s%s%.*s", ROOM_CODE_SIZE,
             entry->code[0] ? entry->code : "The main room", entry->owner[0] ? "  ·  " : "",
             PLAYER_NAME_SIZE, entry->owner);
    ui_text(ui, top, text, (TextStyle){.size = TEXT_BODY, .color = plate.ink});

    const char *doing = entry->in_lobby ? "In the lobby" : entry->players ? "Playing" : "";
    ui_text(ui, cut_right(&bottom, COUNT_WIDTH), doing,
            (TextStyle){TEXT_SMALL, plate.dim_ink, ALIGN_RIGHT, false});
    snprintf(text, sizeof text, "%s%s  ·  %s", mode_rules(entry->mode)->title,
             entry->teams ? " in teams" : "", entry->map);
    ui_text(ui, bottom, text, (TextStyle){.size = TEXT_SMALL, .color = plate.dim_ink});
}

static void run_list(App *app, Rooms *rooms, Rect area) {
    Ui *ui = &app->ui;
    const RoomList *list = &app->room_list;
    ui_list_begin(ui, &rooms->list, area);
    if (rooms->trouble[0])
        ui_text(ui, ui_list_row(&rooms->list, CAPTION_HEIGHT), rooms->trouble,
                (TextStyle){.size = TEXT_SMALL, .color = THEME.warning});
    for (const RoomEntry *entry = list->entries; entry < list->entries + list->count; entry++) {
        Rect row = ui_list_row(&rooms->list, ENTRY_HEIGHT);
        Plate plate = ui_plate(ui, ui_id(entry->code[0] ? entry->code : "main room", 0), row, 0);
        describe(ui, row, entry, plate);
        if (plate.chosen) go_to(app, rooms, ROOM_JOIN, entry->code, false);
    }
    if (list->count < 2)
        ui_caption(ui, ui_list_row(&rooms->list, CAPTION_HEIGHT),
                   "No other room is listed. A private one takes its code.");
    ui_list_end(ui, &rooms->list);
}

static void run_making(App *app, Rooms *rooms, Rect row) {
    Ui *ui = &app->ui;
    const RoomTotals *totals = &app->room_list.totals;
    if (totals->rooms >= totals->max_rooms) {
        ui_text(ui, row, "All of this server's rooms are taken, so no new one can be made now.",
                (TextStyle){TEXT_BODY, THEME.warning, ALIGN_CENTER, false});
        return;
    }
    if (ui_button(ui, cut_left(&row, (row.w - GAP) / 2), "Make a private room"))
        go_to(app, rooms, ROOM_MAKE, "", false);
    if (ui_button(ui, row, "Make a listed room")) go_to(app, rooms, ROOM_MAKE, "", true);
}

static void run(App *app, void *state) {
    Rooms *rooms = state;
    Ui *ui = &app->ui;
    char title[128];
    snprintf(title, sizeof title, "Rooms on %s", app->room_list.totals.server_name);
    Rect area = ui_list_panel(ui, title, WIDTH, HEIGHT);
    Rect row = cut_row(&area), button = cut_right(&row, 140);
    bool confirmed = ui_field(ui, row, "Code", &rooms->code, "Type the code of a friend's room");
    if (ui_button(ui, button, "Join") || confirmed) join_by_code(app, rooms);
    run_making(app, rooms, cut_row(&area));
    Rect buttons = cut_bottom(&area, ROW_HEIGHT);
    cut_top(&area, 0);
    run_list(app, rooms, area);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    ui_field(ui, cut_right(&buttons, 480), "Your name", &rooms->name.field, "Player");
}

const Screen ROOMS_SCREEN = {.title = "Rooms",
                             .state_size = sizeof(Rooms),
                             .open = open_rooms,
                             .close = close_rooms,
                             .update = update,
                             .run = run};
