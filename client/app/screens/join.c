/* Finding a server: on the LAN, among the recent ones, or by its address. */
#include "app/screens/name_field.h"
#include "app/screens/screens.h"
#include "game/modes/modes.h"

#include <math.h>

enum { WIDTH = 860, HEIGHT = 560, SERVER_HEIGHT = 60, SIDE_BUTTON = 120 };

typedef struct {
    NameField name;
    TextField address;
    UiList list;
} Join;

static void open_join(App *app, void *state) {
    Join *join = state;
    name_field_follow(&join->name, app);
    join->address = text_field_create("", ENDPOINT_TEXT_SIZE);
    app->lan.count = 0;
}

static void close_join(App *app, void *state) {
    name_field_save(&((Join *)state)->name, app);
    lan_stop(&app->lan);
}

static void update(App *app, void *state) {
    name_field_follow(&((Join *)state)->name, app);
    if (screens_top(app) != &JOIN_SCREEN) {
        lan_stop(&app->lan);
    } else if (!app->lan.query) {
        lan_start(&app->lan);
    }
}

static void go_to(App *app, Join *join, const char *address, RoomPurpose purpose,
                  bool needs_password) {
    Error error;
    app->plan = (Plan){.kind = PLAN_JOIN};
    name_field_save(&join->name, app);
    if (endpoint_parse(&app->plan.server, address, DEFAULT_PORT, &error)) {
        if (purpose == ROOM_LIST) app_plan_room_list(app);
        screens_open(app, needs_password ? &PASSWORD_SCREEN : &VISIT_SCREEN);
    } else {
        app_warn(app, "Cannot join the game", error.text);
    }
}

/* A server's row has a button for its rooms at the right. */
static void run_ways_in(App *app, Join *join, Plate plate, Rect button, WidgetId id,
                        const char *address, bool needs_password) {
    if (plate.chosen) go_to(app, join, address, ROOM_JOIN, needs_password);
    Plate rooms = ui_plate(&app->ui, ui_id("rooms", (int)(id & INT32_MAX)), button, 0);
    ui_text(&app->ui, button, "Rooms", (TextStyle){TEXT_BODY, rooms.ink, ALIGN_CENTER, false});
    if (rooms.chosen) go_to(app, join, address, ROOM_LIST, needs_password);
}

static void describe(Ui *ui, Rect row, const QueryAnswer *answer, Plate plate) {
    const ServerInfo *info = &answer->info;
    Rect top = rect_padded((Rect){row.x, row.y + 4, row.w, 28}), bottom = rect_moved(top, 0, 23);
    char text[256];
    snprintf(text, sizeof text, "%u / %u players", info->players, info->max_players);
    ui_text(ui, cut_right(&top, 190), text, (TextStyle){TEXT_BODY, plate.ink, ALIGN_RIGHT, false});
    ui_text(ui, top, info->name, (TextStyle){.size = TEXT_BODY, .color = plate.ink});

    snprintf(text, sizeof text, "%s%d ms", info->needs_password ? "Password  ·  " : "",
             int_max((int32_t)(answer->round_trip / MILLISECOND), 1));
    ui_text(ui, cut_right(&bottom, 190), text,
            (TextStyle){TEXT_SMALL, plate.dim_ink, ALIGN_RIGHT, false});
    Mode mode;
    snprintf(text, sizeof text, "%s  ·  %s  ·  %s",
             mode_from_name(info->mode, &mode) ? mode_rules(mode)->title : info->mode, info->map,
             address_text(answer->address).text);
    ui_text(ui, bottom, text, (TextStyle){.size = TEXT_SMALL, .color = plate.dim_ink});
}

static void run_lan(App *app, Join *join) {
    Ui *ui = &app->ui;
    const Lan *lan = &app->lan;
    ui_caption(ui, ui_list_row(&join->list, CAPTION_HEIGHT), "On your network");
    if (lan->count == 0) {
        Rect row = ui_list_row(&join->list, SERVER_HEIGHT);
        if (ui->drawing) paint_round_rect(ui->painter, row, RADIUS_CONTROL, THEME.well);
        ui_text(ui, rect_padded(row),
                lan->error.text[0] ? lan->error.text
                                   : "Looking… Games that friends host nearby appear here.",
                (TextStyle){TEXT_BODY, THEME.text_dim, ALIGN_CENTER, false});
    }
    for (int i = 0; i < lan->count; i++) {
        const QueryAnswer *answer = &lan->servers[i].answer;
        Rect row = ui_list_row(&join->list, SERVER_HEIGHT);
        Rect button = cut_right(&row, SIDE_BUTTON);
        WidgetId id = ui_id("lan", (int)(answer->info.instance & INT32_MAX));
        Plate plate = ui_plate(ui, id, row, 0);
        describe(ui, row, answer, plate);
        run_ways_in(app, join, plate, button, id, address_text(answer->address).text,
                    answer->info.needs_password);
    }
}

static void show_recent(Ui *ui, Rect row, const char *name, const char *address, Plate plate) {
    if (*name) {
        float width = fminf(lettering_width(ui->painter, name, TEXT_BODY) + GAP, 0.6F * row.w);
        ui_text(ui, cut_left(&row, width), name,
                (TextStyle){.size = TEXT_BODY, .color = plate.ink});
    }
    ui_text(ui, row, address,
            (TextStyle){.size = *name ? TEXT_SMALL : TEXT_BODY,
                        .color = *name ? plate.dim_ink : plate.ink});
}

static void run_recent(App *app, Join *join) {
    Ui *ui = &app->ui;
    bool is_first = true;
    for (int i = 0; i < MAX_RECENT; i++) {
        const char *address = app->settings.recent[i];
        if (!*address) continue;
        if (is_first) ui_caption(ui, rect_moved(ui_list_row(&join->list, 30), 0, 4), "Recent");
        is_first = false;
        Rect row = ui_list_row(&join->list, ROW_HEIGHT), button = cut_right(&row, SIDE_BUTTON);
        Rect inside = rect_padded(row);
        Plate plate = ui_plate(ui, ui_id("recent", i), row, 0);
        if (plate.touch.focused)
            ui_text(ui, cut_right(&inside, 170), ui->by_pad ? "X forgets it" : "Delete forgets it",
                    (TextStyle){TEXT_SMALL, plate.dim_ink, ALIGN_RIGHT, false});
        show_recent(ui, inside, settings_recent_name(&app->settings, i), address, plate);
        run_ways_in(app, join, plate, button, ui_id("recent", i), address, false);
        if (command_clears(plate.touch.command)) settings_remove_recent(&app->settings, i);
    }
}

static void ask_for_rooms(App *app, Join *join) {
    if (join->address.text[0])
        go_to(app, join, join->address.text, ROOM_LIST, false);
    else
        app_warn(app, "Which server?", "Rooms are on a server. Type its address first.");
}

static void run(App *app, void *state) {
    Join *join = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "Join a game", WIDTH, HEIGHT);
    Rect row = cut_row(&area), rooms = cut_right(&row, SIDE_BUTTON);
    Rect button = cut_right(&row, SIDE_BUTTON);
    bool confirmed =
        ui_field(ui, row, "Address", &join->address, "Type or paste a friend's link or address");
    confirmed |= ui_button(ui, button, "Join");
    if (confirmed && join->address.text[0]) go_to(app, join, join->address.text, ROOM_JOIN, false);
    if (ui_button(ui, rooms, "Rooms")) ask_for_rooms(app, join);

    Rect buttons = cut_bottom(&area, ROW_HEIGHT);
    cut_top(&area, 0);
    ui_list_begin(ui, &join->list, area);
    run_lan(app, join);
    run_recent(app, join);
    ui_list_end(ui, &join->list);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    ui_field(ui, cut_right(&buttons, 480), "Your name", &join->name.field, "Player");
}

const Screen JOIN_SCREEN = {.title = "Join a game",
                            .state_size = sizeof(Join),
                            .open = open_join,
                            .close = close_join,
                            .update = update,
                            .run = run};
