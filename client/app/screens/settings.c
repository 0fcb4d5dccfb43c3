#include "app/screens/screens.h"

enum { WIDTH = 720, BACK_WIDTH = 120, ROWS = 9 };

static const int32_t FRAME_CAPS[] = {0, 30, 60, 120, 144, 240, 360};

static void open_settings(App *app, void *state) {
    *(TextField *)state = text_field_create(app_player_name(app, 0), PLAYER_NAME_SIZE);
}

static void close_settings(App *app, void *state) {
    app_set_player_name(app, 0, ((TextField *)state)->text);
    app_save_settings(app);
}

static bool run_display(App *app, Rect *area) {
    Ui *ui = &app->ui;
    Settings *settings = &app->settings;
    bool changed = ui_toggle(ui, cut_row(area), "Fullscreen", &settings->fullscreen);
    if (changed) app->flags.window_width = 0;
    char text[32] = "Match the display";
    if (settings->frame_cap) snprintf(text, sizeof text, "%d a second", settings->frame_cap);
    changed |= ui_number_choice(ui, cut_row(area), "Frame rate", text, &settings->frame_cap,
                                FRAME_CAPS, sizeof FRAME_CAPS / sizeof *FRAME_CAPS);
    ui_toggle(ui, cut_row(area), "Screen shake", &settings->shake);
    return changed;
}

static void run_input_delay(App *app, Rect row) {
    InputDelayChoice choice = app_input_delay(app);
    int32_t ticks = choice - INPUT_DELAY_NONE;
    char text[32] = "Match the connection";
    if (choice != INPUT_DELAY_AUTO)
        snprintf(text, sizeof text, "%d tick%s", ticks, ticks == 1 ? "" : "s");
    if (!ui_choice(&app->ui, row, "Input delay", text, &choice, INPUT_DELAY_CHOICE_COUNT)) return;
    app->settings.input_delay = choice;
    app->flags.has_input_delay = false;
}

static void run(App *app, void *state) {
    Ui *ui = &app->ui;
    Settings *settings = &app->settings;
    bool records = app->edition->start_recording != NULL;
    Rect area = ui_panel(ui, "Settings", WIDTH,
                         (float)((ROWS + records) * (ROW_HEIGHT + GAP) + BUTTON_HEIGHT));
    ui_field(ui, cut_row(&area), "Your name", state, "Player");
    bool changed = ui_slider(ui, cut_row(&area),
                             audio_has_device(app->audio) ? "Volume" : "Volume (no device)",
                             &settings->volume);
    changed |= ui_slider(ui, cut_row(&area), "Music", &settings->music);
    changed |= run_display(app, &area);
    ui_toggle(ui, cut_row(&area), "Gamepad rumble", &settings->rumble);
    ui_toggle(ui, cut_row(&area), "Show me the controls in a match", &settings->hints);
    if (records) ui_toggle(ui, cut_row(&area), "Record replays", &settings->record);
    run_input_delay(app, cut_row(&area));
    if (changed) app_apply_settings(app);

    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    float width = (buttons.w - BACK_WIDTH - 3 * GAP) / 3;
    if (ui_back_button(ui, cut_left(&buttons, BACK_WIDTH), "Back")) screens_back(app);
    if (ui_button(ui, cut_left(&buttons, width), "Other players…"))
        screens_open(app, &NAMES_SCREEN);
    if (ui_button(ui, cut_left(&buttons, width), "Controls…")) screens_open(app, &CONTROLS_SCREEN);
    if (ui_button(ui, buttons, "Colour and hat…")) screens_open(app, &OUTFIT_SCREEN);
}

const Screen SETTINGS_SCREEN = {.title = "Settings",
                                .state_size = sizeof(TextField),
                                .open = open_settings,
                                .close = close_settings,
                                .run = run};
