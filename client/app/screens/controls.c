/* The table of bindings, and the prompt that changes one. */
#include "app/screens/controls.h"

#include "input/control_names.h"

enum { WIDTH = 820, HEIGHT = 560, CELL_WIDTH = 170, CELL_HEIGHT = 40 };

/* Every button of a gamepad can be bound, so none is left to cancel with. */
static const Micros REBIND_PATIENCE = 6 * SECOND;

static void run_binding(App *app, Controls *controls, Rect cell, Intent intent, int place) {
    Ui *ui = &app->ui;
    Bindings *bindings = &app->settings.bindings;
    Control control = bindings->controls[controls->scheme][intent][place];
    Plate plate = ui_plate(ui, ui_id(intent_name(intent), place), cell, 0);
    bool is_free = control == NO_CONTROL;
    ui_text(ui, rect_inset(cell, 4), is_free ? "–" : control_label(controls->scheme, control).text,
            (TextStyle){TEXT_BODY, is_free ? plate.dim_ink : plate.ink, ALIGN_CENTER, false});
    if (command_clears(plate.touch.command))
        bindings_assign(bindings, controls->scheme, intent, place, NO_CONTROL);
    if (!plate.chosen) return;
    controls->intent = intent;
    controls->place = place;
    controls->give_up_at = app->now + REBIND_PATIENCE;
    screens_open(app, &REBIND_SCREEN);
}

static void run_table(App *app, Controls *controls, Rect area) {
    Ui *ui = &app->ui;
    ui_list_begin(ui, &controls->list, area);
    for (Intent intent = 0; intent < INTENT_COUNT; intent++) {
        if (!scheme_has_intent(controls->scheme, intent)) continue;
        Rect row = ui_list_row(&controls->list, CELL_HEIGHT);
        Rect label = cut_left(&row, row.w - CONTROLS_PER_INTENT * (CELL_WIDTH + GAP));
        bool is_bound =
            bindings_first(&app->settings.bindings, controls->scheme, intent, false) != NO_CONTROL;
        Color color = is_bound || !intent_moves_body(intent) ? THEME.text : THEME.warning;
        ui_text(ui, rect_padded(label), intent_label(intent),
                (TextStyle){.size = TEXT_BODY, .color = color});
        for (int place = 0; place < CONTROLS_PER_INTENT; place++)
            run_binding(app, controls, cut_left(&row, CELL_WIDTH), intent, place);
    }
    ui_list_end(ui, &controls->list);
}

static void open_controls(App *app, void *state) {
    ((Controls *)state)->scheme = app->ui.by_pad ? SCHEME_PAD : SCHEME_KEYS;
}

static void run_controls(App *app, void *state) {
    static const char *const SCHEMES[SCHEME_COUNT] = {"Keyboard", "Second player on the keyboard",
                                                      "Gamepads", "Keyboard in replays"};
    Controls *controls = state;
    Ui *ui = &app->ui;
    Rect area = ui_list_panel(ui, "Controls", WIDTH, HEIGHT);
    int scheme = (int)controls->scheme;
    if (ui_choice(ui, cut_row(&area), "For", SCHEMES[scheme], &scheme, SCHEME_COUNT))
        controls->warning[0] = '\0';
    controls->scheme = (Scheme)scheme;
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    cut_top(&area, 0);
    ui_text(ui, cut_bottom(&area, controls->warning[0] ? CAPTION_HEIGHT : 0), controls->warning,
            (TextStyle){TEXT_BODY, THEME.warning, ALIGN_CENTER, false});
    run_table(app, controls, area);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    if (ui_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Reset these")) {
        bindings_reset(&app->settings.bindings, controls->scheme);
        controls->warning[0] = '\0';
    }
    ui_text(ui, buttons,
            ui->by_pad ? "A changes one, X clears it" : "Enter changes one, Delete clears it",
            (TextStyle){TEXT_SMALL, THEME.text_dim, ALIGN_CENTER, false});
}

static void rebind(Bindings *bindings, Controls *controls, Control control) {
    Scheme scheme = controls->scheme;
    Intent robbed;
    bool robs = bindings_find(bindings, scheme, control, &robbed) && robbed != controls->intent;
    bindings_assign(bindings, scheme, controls->intent, controls->place, control);
    controls->warning[0] = '\0';
    if (!robs) return;
    Control left = bindings_first(bindings, scheme, robbed, false);
    snprintf(controls->warning, sizeof controls->warning, "%s was taken from “%s”, which %s %s.",
             control_label(scheme, control).text, intent_label(robbed),
             left == NO_CONTROL ? "now has" : "still has",
             left == NO_CONTROL ? "nothing" : control_label(scheme, left).text);
}

static bool handle_rebind(App *app, void *state, const Event *event, Signal signal) {
    (void)state;
    Controls *controls = screens_state(app, &CONTROLS_SCREEN);
    if (signal.kind != SIGNAL_PRESS) return false;
    bool fits = (controls->scheme == SCHEME_PAD) == (signal.device >= DEVICE_FIRST_PAD);
    if (!fits || (event->kind == EVENT_KEY_DOWN && signal.control == KEY_ESCAPE)) return false;
    rebind(&app->settings.bindings, controls, signal.control);
    screens_back(app);
    return true;
}

static void run_rebind(App *app, void *state) {
    (void)state;
    const Controls *controls = screens_state(app, &CONTROLS_SCREEN);
    Ui *ui = &app->ui;
    char title[64];
    snprintf(title, sizeof title, "Change: %s", intent_label(controls->intent));
    Rect area = ui_panel(ui, title, 660, 30 + 14 + BUTTON_HEIGHT + 5 * GAP);
    ui_text(ui, cut_top(&area, 30),
            controls->scheme == SCHEME_PAD ? "Press the gamepad's button or trigger for it."
                                           : "Press the key for it.",
            (TextStyle){.size = TEXT_BODY, .color = THEME.text});
    Micros left = controls->give_up_at - app->now;
    ui_progress(ui, cut_top(&area, 14), (float)(left > 0 ? left : 0) / (float)REBIND_PATIENCE);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_back_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Cancel") || left <= 0)
        screens_back(app);
}

const Screen CONTROLS_SCREEN = {.title = "Controls",
                                .state_size = sizeof(Controls),
                                .open = open_controls,
                                .run = run_controls};

const Screen REBIND_SCREEN = {
    .title = "Change a control", .handle = handle_rebind, .run = run_rebind};
