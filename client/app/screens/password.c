#include "app/screens/screens.h"
#include "base/text.h"

enum { WIDTH = 600 };

typedef struct {
    TextField field;
    bool was_wrong;
} Prompt;

static void open_prompt(App *app, void *state) {
    Prompt *prompt = state;
    prompt->field = text_field_create("", PASSWORD_SIZE);
    prompt->field.secret = true;
    prompt->was_wrong = app->plan.password[0] != '\0';
}

static void run(App *app, void *state) {
    Prompt *prompt = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "Password", WIDTH, 30 + ROW_HEIGHT + BUTTON_HEIGHT + 4 * GAP);
    char text[ENDPOINT_TEXT_SIZE + 32];
    snprintf(text, sizeof text, "%s needs a password.",
             endpoint_short_text(&app->plan.server).text);
    ui_text(
        ui, cut_top(&area, 30), prompt->was_wrong ? "That password is wrong. Try again." : text,
        (TextStyle){.size = TEXT_BODY, .color = prompt->was_wrong ? THEME.warning : THEME.text});
    bool confirmed = ui_field(ui, cut_row(&area), "", &prompt->field, "Type the password");

    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    confirmed |= ui_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Join");
    if (!confirmed || !prompt->field.text[0]) return;
    text_copy(app->plan.password, sizeof app->plan.password, prompt->field.text);
    screens_back(app);
    screens_open(app, app->visit_screen);
}

const Screen PASSWORD_SCREEN = {
    .title = "Password", .state_size = sizeof(Prompt), .open = open_prompt, .run = run};
