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

/* A line that could not be read may be this server's, so no visit passes for a first one while the
 * file is unreadable, or a damaged one lies beside it. */
static bool may_have_lost_pins(const App *app) {
    return app->folder[0] && (!app->pins_file.may_write || key_file_was_damaged(&app->pins_file));
}

static void refuse_unchecked_key(App *app, const char *damage) {
    char cause[2 * NOTICE_SIZE + ENDPOINT_TEXT_SIZE];
    snprintf(cause, sizeof cause,
             "%s%sThe key of %s could not be checked, as a file of keys in %s is damaged. Join "
             "again in a window to be asked about it.",
             damage, *damage ? "\n" : "", endpoint_short_text(&app->plan.server).text, app->folder);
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
    bool is_in_doubt = !pinned && may_have_lost_pins(app);
    if (!pinned && (!is_whole || (is_in_doubt && app->unattended))) {
        refuse_unchecked_key(app, is_whole ? "" : damage.text);
        return;
    }
    if (!is_whole) app_warn(app, PINS_PROBLEM, damage.text);
    PublicKey key = client_server_key(client);
    if (!pinned && !is_in_doubt) {
        pin_and_trust(app);
    } else if (pinned && memcmp(pinned, &key, sizeof key) == 0) {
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
    const PublicKey *pinned = pins_find(&app->pins, &app->plan.server);
    snprintf(text, sizeof text,
             "%s %s somebody may be posing as it to read your password and chat. If in doubt, "
             "ask the owner. Nothing has been sent yet.",
             endpoint_short_text(&app->plan.server).text,
             pinned
                 ? "answers with another key than on your last visit. Its owner may have set it "
                   "up anew, or"
                 : "may have been in the damaged file of keys, so its key cannot be checked, and");
    float height = ui_paragraph_height(ui, text, WIDTH);
    Rect area = ui_panel(ui, pinned ? "This server's key has changed" : "Is this the right server?",
                         WIDTH, height + 2 * CAPTION_HEIGHT + BUTTON_HEIGHT + 6 * GAP);
    ui_paragraph(ui, cut_top(&area, height + GAP), text, THEME.text);
    if (pinned) show_key(ui, cut_top(&area, CAPTION_HEIGHT), "Before", *pinned);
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
