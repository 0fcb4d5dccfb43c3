/* What must be known before this machine hosts a game. The match is set up in its lobby. */
#include "app/screens/screens.h"
#include "base/text.h"

enum { WIDTH = 640, ROWS = 4 };

static const char NOTE[] = "The game runs on this machine for as long as you stay. You set up the "
                           "match in its lobby, while friends arrive.";

typedef struct {
    TextField name, password, port;
} HostSetup;

static void open_setup(App *app, void *state) {
    HostSetup *setup = state;
    char port[16];
    snprintf(port, sizeof port, "%d", app->settings.host_port);
    setup->port = text_field_create(port, sizeof "65535");
    setup->name = text_field_create(app_player_name(app, 0), PLAYER_NAME_SIZE);
    setup->password = text_field_create("", PASSWORD_SIZE);
}

static void start_hosting(App *app, const HostSetup *setup) {
    int64_t port;
    if (!text_to_int(setup->port.text, 1, UINT16_MAX, &port)) {
        app_warn(app, "Cannot host the game",
                 "the port must be a number from 1 to 65535. The usual one is 7420");
        return;
    }
    app->settings.host_port = (int32_t)port;
    app_set_player_name(app, 0, setup->name.text);
    app_plan_local_game(app);
    app->plan.kind = PLAN_HOST;
    app->plan.server.port = (uint16_t)port;
    text_copy(app->plan.password, sizeof app->plan.password, setup->password.text);
    screens_open(app, &VISIT_SCREEN);
}

static void run(App *app, void *state) {
    HostSetup *setup = state;
    Ui *ui = &app->ui;
    float note_height = ui_paragraph_height(ui, NOTE, WIDTH) + GAP;
    Rect area = ui_panel(ui, "Host a game", WIDTH,
                         note_height + ROWS * (ROW_HEIGHT + GAP) + 2 * GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, cut_top(&area, note_height), NOTE, THEME.text_dim);
    bool confirmed = ui_field(ui, cut_row(&area), "Your name", &setup->name, "Player");
    confirmed |= ui_field(ui, cut_row(&area), "Password", &setup->password, "None");
    confirmed |= ui_field(ui, cut_row(&area), "UDP port", &setup->port, "");
    ui_toggle(ui, cut_row(&area), "Ask the router to let friends in", &app->settings.port_mapping);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    if (ui_main_button(ui, cut_right(&buttons, 260), "Start hosting")) start_hosting(app, setup);
    if (confirmed) ui->focus = ui_id("Start hosting", 0);
}

const Screen HOST_SETUP_SCREEN = {
    .title = "Host a game", .state_size = sizeof(HostSetup), .open = open_setup, .run = run};
