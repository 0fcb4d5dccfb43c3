#include "app/screens/notice.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640 };

typedef struct {
    const char *title;
    char text[NOTICE_SIZE + 1];
} Notice;

/* A library's error is a clause, and on the screen it should be a sentence. What starts with a
 * file's name keeps its spelling. */
static void make_sentence(char *text) {
    size_t length = strlen(text);
    if (length == 0 || strchr(text, '\n')) return;
    if (text[strcspn(text, " ./\\:")] == ' ') text[0] = (char)toupper((unsigned char)text[0]);
    if (!strchr(".!?", text[length - 1])) text[length] = '.';
}

static void open_notice(App *app, void *state) {
    Notice *notice = state;
    notice->title = app->notice_title;
    memcpy(notice->text, app->notice, strlen(app->notice));
    make_sentence(notice->text);
    audio_play_menu(app->audio, MENU_SOUND_ERROR);
}

static void run(App *app, void *state) {
    const Notice *notice = state;
    Ui *ui = &app->ui;
    float height = fminf(ui_paragraph_height(ui, notice->text, WIDTH), 460);
    Rect area = ui_panel(ui, notice->title, WIDTH, height + 3 * GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, area, notice->text, THEME.text);
    if (ui_back_button(ui, cut_right(&buttons, BUTTON_WIDTH), "OK")) screens_back(app);
}

const Screen NOTICE_SCREEN = {
    .title = "Message", .state_size = sizeof(Notice), .open = open_notice, .run = run};

void app_warn(App *app, const char *title, const char *cause) {
    fprintf(stderr, "ringout: %s\n", cause);
    if (app->unattended) return;
    app->notice_title = title;
    text_copy(app->notice, sizeof app->notice, cause);
    screens_open(app, &NOTICE_SCREEN);
}

void app_fail(App *app, const char *title, const char *cause) {
    app_warn(app, title, cause);
    if (!app->unattended) return;
    app->quitting = true;
    app->exit_code = EXIT_FAILURE;
}

void app_save_settings(App *app) {
    Error error;
    if (app->unattended || key_file_save(&app->settings_file, &error)) return;
    app->settings_file.may_write = false; /* to be told once is enough */
    app_warn(app, "Settings not saved", error.text);
}
