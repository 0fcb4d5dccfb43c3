/* The owner's screen: what is played, and when. It is the same for a room, a hosted game and a
 * local one, and a moderator gets it too. Each change goes to the server at once. */
#include "app/screens/room_maps.h"
#include "game/modes/modes.h"

enum { WIDTH = 860, COLUMN = (WIDTH - GAP) / 2, ROWS = 5, NOTE_HEIGHT = 18, PICTURE_WIDTH = 176 };

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static const int32_t TIME_LIMITS_S[] = {0, 10, 20, 30, 45, 60, 90, 120, 180, 300, 600};
static const int32_t SCORE_LIMITS[] = {0, 1, 2, 3, 5, 10, 15, 20, 30, 50, 100};
static const int32_t CROWDS[] = {1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128};

/* This and the other run_ functions return whether they changed the settings. */
static bool run_mode(Ui *ui, Rect *column, RoomSettings *settings) {
    int mode = (int)settings->mode;
    bool changed = ui_choice(ui, cut_row(column), "Mode", mode_rules(settings->mode)->title, &mode,
                             MODE_COUNT);
    settings->mode = (Mode)mode;
    Rect row = cut_row(column);
    if (mode_rules(settings->mode)->has_teams)
        return ui_toggle(ui, row, "Teams", &settings->teams) || changed;
    ui_caption(ui, rect_padded(row), "This mode has no teams.");
    return changed;
}

static bool run_limits(Ui *ui, Rect *column, RoomSettings *settings) {
    const ModeRules *mode = mode_rules(settings->mode);
    int32_t seconds = settings->time_limit_s ? settings->time_limit_s : mode->time_limit_s;
    char text[48];
    snprintf(text, sizeof text, "%d:%02d%s", seconds / 60, seconds % 60,
             settings->time_limit_s ? "" : " (usual)");
    bool changed =
        ui_number_choice(ui, cut_row(column), "Time limit", text, &settings->time_limit_s,
                         TIME_LIMITS_S, COUNT_OF(TIME_LIMITS_S));
    int32_t score = settings->score_limit ? settings->score_limit : mode->score_limit;
    snprintf(text, sizeof text, "%d%s", score, settings->score_limit ? "" : " (usual)");
    return ui_number_choice(ui, cut_row(column), "Score limit", score ? text : "None",
                            &settings->score_limit, SCORE_LIMITS, COUNT_OF(SCORE_LIMITS)) ||
           changed;
}

/* Chooses among the usual numbers of players, up to all that the room can hold. */
static bool run_crowd(App *app, Rect row, const char *label, const char *text, int32_t *players) {
    int32_t most = client_room(app->uplink.client)->info.most_players;
    int32_t numbers[COUNT_OF(CROWDS) + 1];
    int count = 0;
    for (; count < COUNT_OF(CROWDS) && CROWDS[count] < most; count++)
        numbers[count] = CROWDS[count];
    numbers[count++] = most;
    return ui_number_choice(&app->ui, row, label, text, players, numbers, count);
}

static bool run_size(App *app, Rect row, RoomSettings *settings) {
    char text[32];
    snprintf(text, sizeof text, "At most %d", settings->max_players);
    return run_crowd(app, row, "Players", text, &settings->max_players);
}

static bool run_bots(App *app, Rect *column, RoomSettings *settings) {
    static const char *const LEVELS[BOT_LEVEL_COUNT] = {"Easy", "Normal", "Hard"};
    char text[32] = "None";
    if (settings->bots > 1) snprintf(text, sizeof text, "Fill up to %d", settings->bots);
    bool changed = run_crowd(app, cut_row(column), "Bots", text, &settings->bots);
    if (changed) settings->max_players = int_max(settings->max_players, settings->bots);
    int level = int_clamp(settings->bot_level, 0, BOT_LEVEL_COUNT - 1);
    if (!ui_choice(&app->ui, cut_row(column), "Level", LEVELS[level], &level, BOT_LEVEL_COUNT))
        return changed;
    settings->bot_level = level;
    return true;
}

static void offer_maps(App *app, MapPictures *pictures, Rect rect) {
    Ui *ui = &app->ui;
    const RoomView *room = client_room(app->uplink.client);
    if (room->map_count == 0) {
        ui_caption(ui, rect_padded(rect), "This server has no maps to choose from.");
        return;
    }
    Plate plate = ui_plate(ui, ui_id("Maps", 0), rect, 0);
    if (plate.chosen) screens_open(app, &ROOM_MAPS_SCREEN);
    if (!plate.touch.shown) return;
    Rect inside = rect_inset((Rect){rect.x, rect.y, rect.w, rect.h - 3}, 5);
    Rect picture = cut_right(&inside, PICTURE_WIDTH);
    cut_left(&inside, 3);
    ui_text(ui, cut_top(&inside, 34), "Maps…", (TextStyle){.size = TEXT_BODY, .color = plate.ink});
    int32_t first = room->settings.rotation[0], more = room->settings.rotation_size - 1;
    if (more < 0) return;
    map_pictures_draw(app, pictures, picture, first);
    char text[32] = "and no other";
    if (more > 0) snprintf(text, sizeof text, "and %d more", more);
    TextStyle small = {.size = TEXT_SMALL, .color = plate.dim_ink};
    ui_text(ui, (Rect){inside.x, inside.y - 4, inside.w, 20}, room->maps[first].name, small);
    ui_text(ui, (Rect){inside.x, inside.y + 16, inside.w, 20}, text, small);
}

static void give_order(App *app, RoomOrder order) {
    client_order(app->uplink.client, order, NO_SLOT);
    screens_back(app);
}

static void offer_orders(App *app, Rect row) {
    Ui *ui = &app->ui;
    const MatchStatus *status = &app->match_view.board.status;
    bool has_lobby = client_room(app->uplink.client)->info.has_lobby;
    bool is_between = status->in_lobby || (has_lobby && status->phase == PHASE_RESULT);
    const float width = (float)(WIDTH + GAP) / 4 - GAP;
    const char *back = status->in_lobby ? "To the lobby" : "Back";
    if (ui_named_button(ui, cut_left(&row, width), ui_id("Back", 0), back) || ui_went_back(ui))
        screens_back(app);
    if (ui_button(ui, cut_left(&row, width), "Players…")) screens_open(app, &PLAYERS_SCREEN);
    Rect last = cut_right(&row, width);
    if (has_lobby && !status->in_lobby && ui_button(ui, row, "All to the lobby"))
        give_order(app, ORDER_TO_LOBBY);
    if (is_between ? ui_main_button(ui, last, "Start") : ui_button(ui, last, "Restart"))
        give_order(app, is_between ? ORDER_START : ORDER_RESTART);
}

static void run(App *app, void *state) {
    Ui *ui = &app->ui;
    const RoomView *room = client_room(app->uplink.client);
    RoomSettings settings = room->settings;
    bool is_alone = app->plan.kind == PLAN_LOCAL;
    Rect area =
        ui_panel(ui, "Set up the match", WIDTH,
                 (float)(ROWS - is_alone) * (ROW_HEIGHT + GAP) + NOTE_HEIGHT + GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT), note = cut_bottom(&area, NOTE_HEIGHT);
    Rect left = cut_left(&area, COLUMN);
    bool changed = run_mode(ui, &left, &settings);
    changed |= run_limits(ui, &left, &settings);
    if (!is_alone) changed |= run_size(app, cut_row(&left), &settings);
    offer_maps(app, state, cut_top(&area, 2 * ROW_HEIGHT + GAP));
    changed |= run_bots(app, &area, &settings);
    if (room->info.code[0])
        changed |= ui_toggle(ui, cut_row(&area), "Listed for all to see", &settings.listed);
    if (changed) client_change_room(app->uplink.client, &settings);

    ui_caption(ui, note,
               app->match_view.board.status.in_lobby
                   ? mode_rules(settings.mode)->goal
                   : "Bots change at once, and the rest with the next match or a restart.");
    offer_orders(app, buttons);
}

static void update(App *app, void *state) {
    (void)state;
    if (!client_room(app->uplink.client)->may_manage) screens_close(app, &ROOM_SETUP_SCREEN);
}

/* A game on this machine starts next time as it was left. */
static void close_setup(App *app, void *state) {
    map_pictures_free(state);
    const MapShelf *shelf = hosting_shelf(app->uplink.hosting);
    const RoomView *room = client_room(app->uplink.client);
    if (!shelf || !room->may_manage) return;
    const RoomSettings *settings = &room->settings;
    MatchSetup *match = &app->settings.match;
    match->mode = settings->mode;
    match->teams = settings->teams;
    match->time_limit_s = settings->time_limit_s;
    match->score_limit = settings->score_limit;
    match->bots = int_max(settings->bots - 1, 0);
    match->bot_level = (BotLevel)settings->bot_level;
    map_shelf_remember(shelf, settings, match);
    app_save_settings(app);
}

const Screen ROOM_SETUP_SCREEN = {.title = "Set up",
                                  .state_size = sizeof(MapPictures),
                                  .close = close_setup,
                                  .update = update,
                                  .run = run};
