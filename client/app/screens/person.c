#include "app/screens/person.h"

#include "base/text.h"

#include <string.h>

enum { WIDTH = 560 };

typedef enum {
    CHOICE_MUTE,
    CHOICE_KICK,
    CHOICE_BAN,
    CHOICE_REMOVE,
    CHOICE_HAND_OVER,
    CHOICE_CALL_VOTE,
    CHOICE_COUNT,
} Choice;

bool person_screen_is_offered(const App *app) {
    return app->plan.kind == PLAN_HOST || client_room(app->uplink.client)->is_known;
}

static bool is_here(const App *app, const ModerationRequest *about) {
    if (about->slot == NO_SLOT) return false;
    const PlayerCard *card = &app->match_view.board.players[about->slot];
    return card->present && strcmp(card->name, about->name) == 0;
}

static bool is_muted(const App *app, const ModerationRequest *about) {
    const ModerationView *view = client_moderation(app->uplink.client);
    if (is_here(app, about)) return moderation_view_is_muted(view, about->slot);
    for (int32_t i = 0; i < view->departure_count; i++)
        if (strcmp(view->departures[i].name, about->name) == 0) return view->departures[i].muted;
    return false;
}

static bool owns_room(const App *app) {
    const RoomView *room = client_room(app->uplink.client);
    return room->may_manage && room->info.has_lobby;
}

/* NULL for a choice that is not on offer. */
static const char *choice_label(const App *app, const ModerationRequest *about, Choice choice) {
    const ModerationView *view = client_moderation(app->uplink.client);
    if (choice <= CHOICE_BAN ? !view->is_moderator : !is_here(app, about)) return NULL;
    bool may_remove = owns_room(app) || app->plan.kind == PLAN_HOST;
    switch (choice) {
    case CHOICE_MUTE: return is_muted(app, about) ? "Let them chat again" : "Mute for everybody";
    case CHOICE_KICK: return "Kick for 5 minutes";
    case CHOICE_BAN: return "Ban for a day";
    case CHOICE_REMOVE: return may_remove ? "Kick from this room" : NULL;
    case CHOICE_HAND_OVER: return owns_room(app) ? "Make them the owner" : NULL;
    default:
        return may_remove || view->is_moderator || view->vote.is_open ? NULL
                                                                      : "Call a vote to kick";
    }
}

static void request(App *app, ModerationAct act) {
    app->person.act = act;
    client_moderate(app->uplink.client, &app->person);
}

static void run_ban(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    char text[PLAYER_NAME_SIZE + 96];
    snprintf(text, sizeof text,
             "%s cannot join this server for a day. Only its operator can undo that.",
             app->person.name);
    Rect area = ui_panel(ui, "Ban this player?", WIDTH,
                         ui_paragraph_height(ui, text, WIDTH) + 3 * GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, area, text, THEME.text);
    bool cancels = ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Cancel");
    bool bans = ui_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Ban");
    if (bans) request(app, MODERATE_BAN);
    if (bans || cancels) screens_back(app);
}

static const Screen BAN_SCREEN = {.title = "Ban", .run = run_ban};

static void choose(App *app, Choice choice) {
    Client *client = app->uplink.client;
    int32_t slot = app->person.slot;
    if (choice != CHOICE_MUTE) screens_back(app);
    switch (choice) {
    case CHOICE_MUTE:
        request(app, is_muted(app, &app->person) ? MODERATE_UNMUTE : MODERATE_MUTE);
        break;
    case CHOICE_KICK: request(app, MODERATE_KICK); break;
    case CHOICE_BAN: screens_open(app, &BAN_SCREEN); break;
    case CHOICE_REMOVE:
        if (owns_room(app))
            client_order(client, ORDER_KICK, slot);
        else
            hosting_kick(app->uplink.hosting, slot);
        break;
    case CHOICE_HAND_OVER: client_order(client, ORDER_HAND_OVER, slot); break;
    default: request(app, MODERATE_CALL_VOTE);
    }
}

static void run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const ModerationRequest *about = &app->person;
    int rows = 1;
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++)
        rows += choice_label(app, about, choice) != NULL;
    char title[PLAYER_NAME_SIZE + 16];
    snprintf(title, sizeof title, "%s%s", about->name, is_here(app, about) ? "" : " (has left)");
    Rect area = ui_panel(ui, title, WIDTH, (float)(rows * (BUTTON_HEIGHT + GAP) - GAP));
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++) {
        const char *label = choice_label(app, about, choice);
        if (label &&
            ui_named_button(ui, cut_top(&area, BUTTON_HEIGHT), ui_id("choice", (int)choice), label))
            choose(app, choice);
    }
    if (ui_main_button(ui, cut_top(&area, BUTTON_HEIGHT), "Back") || ui_went_back(ui))
        screens_back(app);
}

static const Screen PERSON_SCREEN = {.title = "Person", .run = run};

void person_screen_open(App *app, ModerationRequest about, const char *name) {
    app->person = about;
    text_copy(app->person.name, sizeof app->person.name, name);
    screens_open(app, &PERSON_SCREEN);
}
