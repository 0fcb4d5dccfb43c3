/* Whether a server is the one that it was on the first visit. */
#include "app/screens/screens.h"
#include "net/secure/identity.h"

#include <string.h>

enum { WIDTH = 720 };

static const char PINS_PROBLEM[] = "Cannot read the saved keys";

/* The file is read each time, because another window of the game may have added to it. */
static bool load_pins(App *app, Error *error) {
    if (app->pins_file.may_write) pins_free(&app->pins);
    return key_file_load(&app->pins_file, error);
}

/* The line that was lost may be this server's, so this must not pass for a first visit. */
static void refuse_unchecked_key(App *app, const Error *damage) {
    char cause[NOTICE_SIZE + ENDPOINT_TEXT_SIZE];
    snprintf(cause, sizeof cause,
             "%s\nThe key of %s could not be checked. To trust it as on a first visit, join again.",
             damage->text, endpoint_short_text(&app->plan.server).text);
    screens_close(app, app->visit_screen);
    app_fail(app, PINS_PROBLEM, cause);
}

static void pin_and_trust(App *app) {
    PublicKey key = client_server_key(app->uplink.client);
    Error error = {"there is no memory to keep the server's key"};
    if (!pins_set(&app->pins, &app->plan.server, &key) || !key_file_save(&app->pins_file, &error))
        app_warn(app, "The key was not saved", error.text);
    client_trust_server(app->uplink.client);
}

static void refuse_changed_key(App *app) {
    char cause[NOTICE_SIZE + PATH_SIZE];
    snprintf(cause, sizeof cause,
             "the key of %s has changed since the last visit, so it may be another server. If that "
             "is expected, delete its line in %s",
             endpoint_short_text(&app->plan.server).text, app->pins_file.path);
    app_fail(app, "The server's key has changed", cause);
}

void trust_check(App *app) {
    Client *client = app->uplink.client;
    if (app->plan.kind != PLAN_JOIN) {
        client_trust_server(client);
        return;
    }
    Error damage;
    bool is_whole = load_pins(app, &damage);
    const PublicKey *pinned = pins_find(&app->pins, &app->plan.server);
    if (!is_whole && !pinned) {
        refuse_unchecked_key(app, &damage);
        return;
    }
    if (!is_whole) app_warn(app, PINS_PROBLEM, damage.text);
    PublicKey key = client_server_key(client);
    if (!pinned) {
        pin_and_trust(app);
    } else if (memcmp(pinned, &key, sizeof key) == 0) {
        client_trust_server(client);
    } else if (app->unattended) {
        refuse_changed_key(app);
    } else {
        screens_open(app, &CHANGED_KEY_SCREEN);
    }
}

static void show_key(Ui *ui, Rect row, const char *label, PublicKey key) {
    ui_caption(ui, cut_left(&row, 64), label);
    ui_text(ui, row, public_key_text(&key).text, (TextStyle){.size = 14, .color = THEME.text});
}

static void run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text,
             "%s answers with another key than on your last visit. Its owner may have set it up "
             "anew, or somebody may be posing as it to read your password and chat. If in doubt, "
             "ask the owner. Nothing has been sent yet.",
             endpoint_short_text(&app->plan.server).text);
    float height = ui_paragraph_height(ui, text, WIDTH);
    Rect area = ui_panel(ui, "This server's key has changed", WIDTH,
                         height + 2 * CAPTION_HEIGHT + BUTTON_HEIGHT + 6 * GAP);
    ui_paragraph(ui, cut_top(&area, height + GAP), text, THEME.text);
    show_key(ui, cut_top(&area, CAPTION_HEIGHT), "Before",
             *pins_find(&app->pins, &app->plan.server));
    show_key(ui, cut_top(&area, CAPTION_HEIGHT), "Now", client_server_key(app->uplink.client));

    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Don't join"))
        screens_close(app, app->visit_screen);
    if (ui_button(ui, cut_right(&buttons, 260), "Trust the new key")) {
        screens_back(app);
        Error damage;
        if (!load_pins(app, &damage)) app_warn(app, PINS_PROBLEM, damage.text);
        pin_and_trust(app);
    }
}

const Screen CHANGED_KEY_SCREEN = {.title = "Changed key", .run = run};
