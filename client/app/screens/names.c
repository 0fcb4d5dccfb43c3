/* The names of the second, third and fourth player at this machine. */
#include "app/screens/screens.h"

enum { WIDTH = 560 };

static const char *const LABELS[MAX_SEATS] = {NULL, "Player 2", "Player 3", "Player 4"};

static void open_names(App *app, void *state) {
    TextField *fields = state;
    for (int32_t seat = 1; seat < MAX_SEATS; seat++)
        fields[seat] = text_field_create(app_player_name(app, seat), PLAYER_NAME_SIZE);
}

static void close_names(App *app, void *state) {
    const TextField *fields = state;
    for (int32_t seat = 1; seat < MAX_SEATS; seat++)
        app_set_player_name(app, seat, fields[seat].text);
}

static void run(App *app, void *state) {
    TextField *fields = state;
    Ui *ui = &app->ui;
    Rect area =
        ui_panel(ui, "Others at this machine", WIDTH,
                 (MAX_SEATS - 1) * (ROW_HEIGHT + GAP) + CAPTION_HEIGHT + 3 * GAP + BUTTON_HEIGHT);
    for (int32_t seat = 1; seat < MAX_SEATS; seat++)
        ui_field(ui, cut_row(&area), LABELS[seat], &fields[seat], "Player");
    ui_caption(ui, cut_top(&area, CAPTION_HEIGHT),
               "A new name counts from when its player next joins.");
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
}

const Screen NAMES_SCREEN = {.title = "Other players",
                             .state_size = MAX_SEATS * sizeof(TextField),
                             .open = open_names,
                             .close = close_names,
                             .run = run};
