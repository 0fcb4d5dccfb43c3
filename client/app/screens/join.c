/* Finding a server: on the LAN, among the recent ones, or by its address. */
#include "app/screens/screens.h"
#include "game/modes/modes.h"

enum { WIDTH = 860, HEIGHT = 560, SERVER_HEIGHT = 60 };

typedef struct {
    TextField name, address;
    UiList list;
} Join;

static void open_join(App *app, void *state) {
    Join *join = state;
    join->name = text_field_create(app_player_name(app, 0), PLAYER_NAME_SIZE);
    join->address = text_field_create("", ENDPOINT_TEXT_SIZE);
    app->lan.count = 0;
}

static void close_join(App *app, void *state) {
    app_set_player_name(app, 0, ((Join *)state)->name.text);
    lan_stop(&app->lan);
}

static void update(App *app, void *state) {
    (void)state;
    if (screens_top(app) != &JOIN_SCREEN) {
        lan_stop(&app->lan);
    } else if (!app->lan.query) {
        lan_start(&app->lan);
    }
}

static void go_to(App *app, const Join *join, const char *address, bool needs_password) {
    Error error;
    app->plan = (Plan){.kind = PLAN_JOIN};
    app_set_player_name(app, 0, join->name.text);
    if (endpoint_parse(&app->plan.server, address, DEFAULT_PORT, &error)) {
        screens_open(app, needs_password ? &PASSWORD_SCREEN : &VISIT_SCREEN);
    } else {
        app_warn(app, "Cannot join the game", error.text);
    }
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
        Plate plate = ui_plate(ui, ui_id("lan", (int)(answer->info.instance & INT32_MAX)), row, 0);
        describe(ui, row, answer, plate);
        if (plate.chosen)
            go_to(app, join, address_text(answer->address).text, answer->info.needs_password);
    }
}

static void run_recent(App *app, Join *join) {
    Ui *ui = &app->ui;
    bool is_first = true;
    for (int i = 0; i < MAX_RECENT; i++) {
        const char *address = app->settings.recent[i];
        if (!*address) continue;
        if (is_first) ui_caption(ui, rect_moved(ui_list_row(&join->list, 30), 0, 4), "Recent");
        is_first = false;
        Rect row = ui_list_row(&join->list, ROW_HEIGHT), inside = rect_padded(row);
        Plate plate = ui_plate(ui, ui_id("recent", i), row, 0);
        if (plate.touch.focused)
            ui_text(ui, cut_right(&inside, 170), ui->by_pad ? "X forgets it" : "Delete forgets it",
                    (TextStyle){TEXT_SMALL, plate.dim_ink, ALIGN_RIGHT, false});
        ui_text(ui, inside, address, (TextStyle){.size = TEXT_BODY, .color = plate.ink});
        if (plate.chosen) go_to(app, join, address, false);
        if (command_clears(plate.touch.command)) settings_remove_recent(&app->settings, i);
    }
}

static void run(App *app, void *state) {
    Join *join = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "Join a game", WIDTH, HEIGHT);
    Rect row = cut_row(&area), button = cut_right(&row, 140);
    bool confirmed =
        ui_field(ui, row, "Address", &join->address, "Type or paste a friend's address");
    confirmed |= ui_button(ui, button, "Join");
    if (confirmed && join->address.text[0]) go_to(app, join, join->address.text, false);

    Rect buttons = cut_bottom(&area, ROW_HEIGHT);
    cut_top(&area, 0);
    ui_list_begin(ui, &join->list, area);
    run_lan(app, join);
    run_recent(app, join);
    ui_list_end(ui, &join->list);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    ui_field(ui, cut_right(&buttons, 480), "Your name", &join->name, "Player");
}

const Screen JOIN_SCREEN = {.title = "Join a game",
                            .state_size = sizeof(Join),
                            .open = open_join,
                            .close = close_join,
                            .update = update,
                            .run = run};
