/* One page with the controls, and what beats what. */
#include "app/screens/learning.h"
#include "app/screens/move_labels.h"

enum { WIDTH = 820, CONTROLS_WIDTH = 266, CAP_WIDTH = 116 };

static const char *const FACTS[] = {
    "Shove the others off the stage, or into spikes.",
    "Jump again in the air, to climb or to get back.",
    "Walk into a dash, and it throws you half as far.",
    "When two dashes meet, the later one wins.",
    "Each hit throws a body further: watch its meter.",
    "Dash in the air to catch somebody who hops.",
    "Four jumps in a row leave you winded.",
};
enum { FACT_COUNT = sizeof FACTS / sizeof *FACTS };

static void draw_controls(App *app, Rect area, float line) {
    static const char *const VERBS[] = {
        [INTENT_LEFT] = "Walk left", [INTENT_RIGHT] = "Walk right", [INTENT_JUMP] = "Jump",
        [INTENT_DOWN] = "Drop down", [INTENT_DASH] = "Dash",        [INTENT_BACKSTEP] = "Backstep"};
    Ui *ui = &app->ui;
    for (Intent intent = 0; intent_moves_body(intent); intent++) {
        Rect row = cut_top(&area, line - GAP), cap = cut_left(&row, CAP_WIDTH);
        paint_key_cap(ui->painter, (Point){cap.x, rect_middle(cap).y}, move_label(app, intent).text,
                      TEXT_SMALL);
        ui_text(ui, row, VERBS[intent], (TextStyle){.size = TEXT_BODY, .color = THEME.text});
    }
    if (ui->by_touch) ui_caption(ui, area, "The stick is your left thumb.");
}

static void draw_facts(Ui *ui, Rect area, float line) {
    for (int i = 0; i < FACT_COUNT; i++) {
        Rect row = cut_top(&area, line - GAP);
        paint_circle(ui->painter, rect_middle(cut_left(&row, 16)), 4, THEME.accent);
        ui_text(ui, row, FACTS[i], (TextStyle){.size = TEXT_BODY, .color = THEME.text});
    }
}

static void run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    float line = ui_is_short(ui) ? 34 : 44;
    Rect area = ui_panel(ui, "How to play", WIDTH, FACT_COUNT * line + GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui->drawing) {
        draw_controls(app, cut_left(&area, CONTROLS_WIDTH), line);
        draw_facts(ui, area, line);
    }
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    /* Over a match, the dojo would take that match's seats and view. */
    if (!screens_holds(app, app->visit_screen) &&
        ui_button(ui, cut_right(&buttons, BUTTON_WIDTH + 40), "Try it in the dojo"))
        screens_open(app, &DOJO_SCREEN);
}

const Screen HOW_TO_PLAY_SCREEN = {.title = "How to play", .run = run};
