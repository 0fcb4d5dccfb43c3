/* Who is in the match: those at this machine, with their teams, and the others, to mute
 * or to moderate. */
#include "app/screens/match_seats.h"
#include "app/screens/person.h"
#include "input/control_names.h"
#include "view/art/art.h"

#include <math.h>

enum { WIDTH = 760, HEIGHT = 520, SIDE_BUTTON = 150 };

static void show_name(Ui *ui, Rect rect, const PlayerCard *card, int32_t slot, const char *note) {
    if (ui->drawing) {
        paint_round_rect(ui->painter, rect, RADIUS_CONTROL, THEME.well);
        paint_mascot(ui->painter, (Rect){rect.x + 15, rect.y + 11, 18, 30},
                     (Mascot){.slot = slot, .team = card->team, .outfit = card->outfit}, 1);
    }
    rect = rect_padded(rect);
    cut_left(&rect, 20);
    if (*note)
        ui_text(ui, cut_right(&rect, 150), note,
                (TextStyle){TEXT_SMALL, THEME.text_dim, ALIGN_RIGHT, false});
    ui_text(ui, rect, card->name, (TextStyle){.size = TEXT_BODY, .color = THEME.text});
}

static const char *device_label(Device device) {
    if (device == NO_DEVICE) return "";
    if (device >= DEVICE_FIRST_PAD) return "Gamepad";
    return device == DEVICE_KEYS ? "Keyboard" : "Second keys";
}

static void run_seat(App *app, Rect row, int32_t seat) {
    Ui *ui = &app->ui;
    const PlayerCard *card = match_seat_card(app, seat);
    bool can_leave = seats_count(&app->seats) > 1;
    Rect leave = can_leave ? cut_right(&row, SIDE_BUTTON) : row;
    Team other = card->team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    if (card->team && ui_named_button(ui, cut_right(&row, SIDE_BUTTON), ui_id("team", seat),
                                      other == TEAM_RED ? "Go to Red" : "Go to Blue"))
        client_choose_team(app->uplink.client, seat, other);
    show_name(ui, row, card, app->match_view.own_slots[seat],
              device_label(app->seats.devices[seat]));
    if (can_leave && ui_named_button(ui, leave, ui_id("leave", seat), "Drop out")) {
        client_remove_seat(app->uplink.client, seat);
        seats_remove(&app->seats, seat);
    }
}

static ControlText second_key(const App *app, Intent intent) {
    return control_label(SCHEME_SECOND_KEYS,
                         bindings_first(&app->settings.bindings, SCHEME_SECOND_KEYS, intent, true));
}

static void show_second_keys(App *app, Rect row) {
    Ui *ui = &app->ui;
    if (!ui->drawing) return;
    Point at = {row.x, rect_middle(row).y};
    TextStyle style = {.size = TEXT_SMALL, .color = THEME.text_dim};
    for (Intent intent = 0; intent_moves_body(intent); intent++) {
        at.x += paint_key_cap(ui->painter, at, second_key(app, intent).text, TEXT_SMALL) + GAP;
        if (intent == INTENT_LEFT) continue;
        const char *verb = intent == INTENT_RIGHT ? "Move" : intent_label(intent);
        at.x += paint_text_at(ui->painter, at, verb, style) + 2 * GAP;
    }
}

static void run_own_players(App *app, UiList *list) {
    Ui *ui = &app->ui;
    ui_caption(ui, ui_list_row(list, CAPTION_HEIGHT), "At this machine");
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (match_seat_card(app, seat)) run_seat(app, ui_list_row(list, ROW_HEIGHT), seat);
    }
    bool keyboard_is_shared = seats_find(&app->seats, DEVICE_SECOND_KEYS) != NO_SEAT;
    if (keyboard_is_shared) show_second_keys(app, ui_list_row(list, 34));
    if (seats_count(&app->seats) == MAX_SEATS) return;
    if (!keyboard_is_shared &&
        ui_button(ui, ui_list_row(list, ROW_HEIGHT), "Add a second player on the keyboard"))
        match_add_player(app, DEVICE_SECOND_KEYS);
    ui_caption(ui, ui_list_row(list, CAPTION_HEIGHT),
               "To join with a gamepad, press its Start button in the match.");
}

static bool is_stranger(const MatchView *match_view, int32_t slot) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (match_view->own_slots[seat] == slot) return false;
    }
    return match_view->board.players[slot].present && !match_view->board.players[slot].is_bot;
}

static void run_stranger(App *app, Rect row, int32_t slot) {
    Ui *ui = &app->ui;
    MatchView *match_view = &app->match_view;
    const PlayerCard *card = &match_view->board.players[slot];
    bool has_more = person_screen_is_offered(app);
    Rect more = has_more ? cut_right(&row, SIDE_BUTTON) : row;
    if (ui_named_button(ui, cut_right(&row, SIDE_BUTTON), ui_id("mute", slot),
                        match_view->muted[slot] ? "Unmute" : "Mute"))
        match_view_set_muted(match_view, slot, !match_view->muted[slot]);
    const char *note = card->role == ROLE_SPECTATOR ? "Watching" : "";
    if (moderation_view_is_muted(client_moderation(app->uplink.client), slot))
        note = "Muted for all";
    show_name(ui, row, card, slot, note);
    if (has_more && ui_named_button(ui, more, ui_id("more", slot), "More…"))
        person_screen_open(app, (ModerationRequest){.slot = slot}, card->name);
}

static void run_departures(App *app, UiList *list) {
    Ui *ui = &app->ui;
    const ModerationView *view = client_moderation(app->uplink.client);
    for (int32_t i = 0; i < view->departure_count; i++) {
        const ShownDeparture *departure = &view->departures[i];
        if (i == 0) ui_caption(ui, rect_moved(ui_list_row(list, 38), 0, GAP), "Just left");
        Rect row = ui_list_row(list, ROW_HEIGHT), more = cut_right(&row, SIDE_BUTTON);
        ui_text(ui, rect_padded(row), departure->name,
                (TextStyle){.size = TEXT_BODY, .color = THEME.text_dim});
        if (ui_named_button(ui, more, ui_id("departure", (int)(departure->number % INT32_MAX)),
                            "More…"))
            person_screen_open(app,
                               (ModerationRequest){.slot = NO_SLOT, .departure = departure->number},
                               departure->name);
    }
}

static void run_vote(App *app, UiList *list) {
    Ui *ui = &app->ui;
    const ShownVote *vote = &client_moderation(app->uplink.client)->vote;
    if (!vote->is_open) return;
    Rect row = ui_list_row(list, ROW_HEIGHT);
    if (vote->may_vote) {
        Rect no = cut_right(&row, SIDE_BUTTON / 1.5F), yes = cut_right(&row, SIDE_BUTTON / 1.5F);
        if (ui_button(ui, yes, "Yes"))
            client_moderate(app->uplink.client,
                            &(ModerationRequest){.act = MODERATE_VOTE_YES, .slot = NO_SLOT});
        if (ui_button(ui, no, "No"))
            client_moderate(app->uplink.client,
                            &(ModerationRequest){.act = MODERATE_VOTE_NO, .slot = NO_SLOT});
    }
    char text[PLAYER_NAME_SIZE + 48];
    snprintf(text, sizeof text, "Kick %s? %d of %d votes", vote->name, (int)vote->yes,
             (int)vote->needed);
    ui_text(ui, row, text, (TextStyle){.size = TEXT_BODY, .color = THEME.text});
}

static void run(App *app, void *state) {
    UiList *list = state;
    Ui *ui = &app->ui;
    Rect area =
        ui_list_panel(ui, "Players", WIDTH, fminf(list->height + GAP + BUTTON_HEIGHT, HEIGHT));
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_list_begin(ui, list, area);
    run_vote(app, list);
    run_own_players(app, list);
    bool is_first = true;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        if (!is_stranger(&app->match_view, slot)) continue;
        if (is_first) ui_caption(ui, rect_moved(ui_list_row(list, 38), 0, GAP), "Other people");
        is_first = false;
        run_stranger(app, ui_list_row(list, ROW_HEIGHT), slot);
    }
    run_departures(app, list);
    ui_list_end(ui, list);
    if (ui_main_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back") || ui_went_back(ui))
        screens_back(app);
}

const Screen PLAYERS_SCREEN = {.title = "Players", .state_size = sizeof(UiList), .run = run};
