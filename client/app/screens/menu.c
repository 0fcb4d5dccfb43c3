/* The menu over a match. With nobody else connected it is also the pause. */
#include "app/screens/learning.h"
#include "app/screens/lobby.h"

enum { WIDTH = 440, NARROW_WIDTH = 320 };

typedef enum {
    ITEM_RESUME,
    ITEM_SET_UP,
    ITEM_READY,
    ITEM_PLAY,
    ITEM_WATCH,
    ITEM_INVITE,
    ITEM_HELP,
    ITEM_CHAT,
    ITEM_PLAYERS,
    ITEM_ROOMS,
    ITEM_SETTINGS,
    ITEM_OUTFIT,
    ITEM_LEAVE,
    ITEM_COUNT,
} Item;

typedef struct {
    bool is_ending; /* the host is being asked to confirm */
} Menu;

/* NULL for an item that is not on offer. */
static const char *item_label(const App *app, Item item) {
    const PlayerCard *card = match_seat_card(app, seats_first(&app->seats));
    PlanKind kind = app->plan.kind;
    const RoomView *room = client_room(app->uplink.client);
    bool in_lobby = app->match_view.board.status.in_lobby;
    switch (item) {
    case ITEM_RESUME: return in_lobby ? "Back to the lobby" : "Back to the match";
    case ITEM_SET_UP: return room->may_manage ? "Set up the match" : NULL;
    case ITEM_READY:
        if (!lobby_takes_ready(app)) return NULL;
        return lobby_is_ready(app, NO_DEVICE) ? "Not ready" : "Ready";
    case ITEM_ROOMS: return room->info.server_has_rooms ? "Leave for another room" : NULL;
    case ITEM_PLAY: return card && card->role == ROLE_SPECTATOR ? "Join the match" : NULL;
    case ITEM_WATCH: return card && card->role != ROLE_SPECTATOR ? "Just watch" : NULL;
    case ITEM_INVITE: return kind != PLAN_LOCAL ? "Invite friends" : NULL;
    case ITEM_CHAT: return kind != PLAN_LOCAL ? "Chat" : NULL;
    case ITEM_HELP: return "How to play";
    case ITEM_PLAYERS: return "Players";
    case ITEM_SETTINGS: return "Settings";
    case ITEM_OUTFIT: return "Colour and hat";
    default: return kind == PLAN_HOST ? "End the game" : "Leave";
    }
}

static void leave_for_rooms(App *app) {
    screens_close(app, app->visit_screen);
    if (screens_holds(app, &ROOMS_SCREEN)) return;
    app_plan_room_list(app);
    screens_open(app, app->visit_screen);
}

static void choose(App *app, Menu *menu, Item item) {
    switch (item) {
    case ITEM_PLAY:
    case ITEM_WATCH:
        for (int32_t seat = 0; seat < MAX_SEATS; seat++)
            client_set_spectating(app->uplink.client, seat, item == ITEM_WATCH);
        screens_back(app);
        break;
    case ITEM_SET_UP:
        screens_back(app);
        screens_open(app, &ROOM_SETUP_SCREEN);
        break;
    case ITEM_READY:
        lobby_toggle_ready(app, NO_DEVICE);
        screens_back(app);
        break;
    case ITEM_INVITE:
        screens_open(app, app->plan.kind == PLAN_HOST ? app->edition->invite_screen
                                                      : &ROOM_INVITE_SCREEN);
        break;
    case ITEM_HELP: screens_open(app, &HOW_TO_PLAY_SCREEN); break;
    case ITEM_ROOMS: leave_for_rooms(app); break;
    case ITEM_CHAT:
        screens_back(app);
        screens_open(app, &CHAT_SCREEN);
        break;
    case ITEM_PLAYERS: screens_open(app, &PLAYERS_SCREEN); break;
    case ITEM_SETTINGS: screens_open(app, &SETTINGS_SCREEN); break;
    case ITEM_OUTFIT: screens_open(app, &OUTFIT_SCREEN); break;
    case ITEM_LEAVE:
        menu->is_ending = match_has_guests(app);
        if (!menu->is_ending) screens_close(app, app->visit_screen);
        break;
    default: screens_back(app);
    }
}

static void confirm_ending(App *app, Menu *menu) {
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "End the game?", 560, 30 + 3 * GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, area, "You are the host, so it ends for your guests too.", THEME.text);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Carry on")) menu->is_ending = false;
    if (ui_button(ui, cut_right(&buttons, BUTTON_WIDTH), "End it"))
        screens_close(app, app->visit_screen);
}

static void run(App *app, void *state) {
    Menu *menu = state;
    Ui *ui = &app->ui;
    if (menu->is_ending) {
        confirm_ending(app, menu);
        return;
    }
    int count = 0;
    for (Item item = 0; item < ITEM_COUNT; item++) count += item_label(app, item) != NULL;
    int columns = (float)(count * (BUTTON_HEIGHT + GAP) - GAP) > ui_panel_room(ui) ? 2 : 1;
    int rows = (count + columns - 1) / columns, placed = 0;
    int height = ui_is_short(ui) ? ROW_HEIGHT : BUTTON_HEIGHT;
    float width = columns == 1 ? WIDTH : NARROW_WIDTH;
    Rect area =
        ui_panel(ui, app->match_view.board.status.paused ? "Paused" : "Menu",
                 (float)columns * (width + GAP) - GAP, (float)(rows * (height + GAP) - GAP));
    Rect row = {0};
    for (Item item = 0; item < ITEM_COUNT; item++) {
        const char *label = item_label(app, item);
        if (label && placed++ % columns == 0) row = cut_top(&area, (float)height);
        if (label && ui_button(ui, cut_left(&row, width), label)) choose(app, menu, item);
    }
    if (ui_went_back(ui)) screens_back(app);
}

/* The button that opened the menu also closes it. */
static bool handle(App *app, void *state, const Event *event, Signal signal) {
    (void)state;
    (void)event;
    bool closes = screens_top(app) == &MENU_SCREEN && signal.kind == SIGNAL_PRESS &&
                  signal.device >= DEVICE_FIRST_PAD && signal.control == PAD_START;
    if (closes) screens_back(app);
    return closes;
}

const Screen MENU_SCREEN = {
    .title = "Menu", .state_size = sizeof(Menu), .handle = handle, .run = run};
