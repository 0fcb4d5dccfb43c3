/* Choosing a match to run on this machine: against bots, or for friends to join. */
#include "app/screens/screens.h"
#include "base/text.h"
#include "game/modes/modes.h"
#include "maps/builtin.h"
#include "view/art/art.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 860, PREVIEW_WIDTH = 320, MAX_MAPS = 128 };

static const int32_t BOT_COUNTS[] = {0, 1, 2, 3, 4, 5, 7, 11, 15, 31, 63};

typedef struct {
    char maps[MAX_MAPS][PATH_SIZE]; /* the built-in ones, then the files in the user's folder */
    int map_count, map;
    Path folder;
    Stage preview;
    Error map_error; /* when there is no preview */
    TextField name, password, port;
} Setup;

static void add_map_file(void *context, const OsFileEntry *entry) {
    static const char *const SUFFIXES[] = {".map", ".tmx", ".tmj", ".json", ".csv"};
    Setup *setup = context;
    const char *suffix = strrchr(entry->name, '.');
    for (size_t i = 0;
         suffix && i < sizeof SUFFIXES / sizeof *SUFFIXES && setup->map_count < MAX_MAPS; i++) {
        if (text_is_keyword(suffix, SUFFIXES[i]))
            setup->map_count += snprintf(setup->maps[setup->map_count], PATH_SIZE, "%s/%s",
                                         setup->folder.text, entry->name) < PATH_SIZE;
    }
}

static int by_name(const void *a, const void *b) {
    const unsigned char *left = a, *right = b;
    for (; *left && tolower(*left) == tolower(*right); left++) right++;
    return tolower(*left) - tolower(*right);
}

static void show_map(App *app, Setup *setup) {
    text_copy(app->settings.match.map, PATH_SIZE, setup->maps[setup->map]);
    stage_free(&setup->preview);
    if (!hosting_load_map(&setup->preview, setup->maps[setup->map], &setup->map_error))
        setup->preview = (Stage){0};
}

static void open_setup(App *app, void *state) {
    Setup *setup = state;
    for (size_t i = 0; i < builtin_map_count(); i++)
        text_copy(setup->maps[setup->map_count++], PATH_SIZE, builtin_map_at(i)->id);
    setup->folder = app_path(app, MAPS_FOLDER);
    Error ignored;
    os_list_files(setup->folder.text, add_map_file, setup, &ignored);
    qsort(setup->maps + builtin_map_count(), (size_t)setup->map_count - builtin_map_count(),
          PATH_SIZE, by_name);
    for (int i = 0; i < setup->map_count; i++) {
        if (text_is_keyword(setup->maps[i], app->settings.match.map)) setup->map = i;
    }
    show_map(app, setup);

    char port[16];
    snprintf(port, sizeof port, "%d", app->settings.host_port);
    setup->port = text_field_create(port, sizeof "65535");
    setup->name = text_field_create(app_player_name(app, 0), PLAYER_NAME_SIZE);
    setup->password = text_field_create("", PASSWORD_SIZE);
}

static void close_setup(App *app, void *state) {
    (void)app;
    stage_free(&((Setup *)state)->preview);
}

/* The choices are the modes in order, each followed by its form with teams if it has one. */
static void run_mode(Ui *ui, Rect row, MatchSetup *match) {
    struct {
        Mode mode;
        bool teams;
    } variants[2 * MODE_COUNT];
    bool teams = match->teams && mode_rules(match->mode)->has_teams;
    int count = 0, chosen = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (mode == match->mode) chosen = count + teams;
        for (int form = 0; form <= (int)mode_rules(mode)->has_teams; form++, count++) {
            variants[count].mode = mode;
            variants[count].teams = form == 1;
        }
    }
    char text[64];
    snprintf(text, sizeof text, "%s%s", mode_rules(match->mode)->title, teams ? ", teams" : "");
    if (!ui_choice(ui, row, "Mode", text, &chosen, count)) return;
    match->mode = variants[chosen].mode;
    match->teams = variants[chosen].teams;
}

static void run_bots(Ui *ui, Rect *area, MatchSetup *match) {
    static const char *const LEVELS[BOT_LEVEL_COUNT] = {"Easy", "Normal", "Hard"};
    char text[16] = "None";
    if (match->bots > 0) snprintf(text, sizeof text, "%d", match->bots);
    ui_number_choice(ui, cut_row(area), "Bots", text, &match->bots, BOT_COUNTS,
                     sizeof BOT_COUNTS / sizeof *BOT_COUNTS);
    int level = (int)match->bot_level;
    ui_choice(ui, cut_row(area), "Level", LEVELS[level], &level, BOT_LEVEL_COUNT);
    match->bot_level = (BotLevel)level;
}

static void draw_preview(App *app, const Setup *setup, Rect area) {
    Ui *ui = &app->ui;
    if (!ui->drawing) return;
    if (!setup->preview.map.cells) {
        paint_paragraph(ui->painter, area, setup->map_error.text,
                        (TextStyle){.size = TEXT_SMALL, .color = THEME.warning});
        return;
    }
    paint_map_thumbnail(ui->painter, cut_top(&area, 4 * (ROW_HEIGHT + GAP) - GAP), &setup->preview);
    const BuiltinMap *builtin = builtin_map_at((size_t)setup->map);
    bool was_guessed = setup->preview.was_guessed;
    const char *caption =
        was_guessed ? "Partly guessed; check-map shows how" : "From your maps folder";
    ui_text(
        ui, cut_top(&area, CAPTION_HEIGHT + GAP), builtin ? builtin->summary : caption,
        (TextStyle){TEXT_SMALL, was_guessed ? THEME.warning : THEME.text_dim, ALIGN_CENTER, false});
}

/* Returns the area that is left under the rows. */
static Rect run_match_rows(App *app, Setup *setup, Rect area) {
    Ui *ui = &app->ui;
    MatchSetup *match = &app->settings.match;
    draw_preview(app, setup, cut_right(&area, PREVIEW_WIDTH));
    cut_right(&area, GAP);
    run_mode(ui, cut_row(&area), match);
    const char *name = setup->preview.map.cells ? setup->preview.name : strrchr(match->map, '/');
    if (ui_choice(ui, cut_row(&area), "Map", name ? name + (*name == '/') : match->map, &setup->map,
                  setup->map_count))
        show_map(app, setup);
    run_bots(ui, &area, match);
    ui_caption(ui, cut_top(&area, CAPTION_HEIGHT + GAP), mode_rules(match->mode)->goal);
    return area;
}

static bool run_buttons(App *app, Rect row, const char *start) {
    if (ui_back_button(&app->ui, cut_left(&row, BUTTON_WIDTH), "Back")) screens_back(app);
    return ui_main_button(&app->ui, cut_right(&row, PREVIEW_WIDTH), start);
}

static void run_local(App *app, void *state) {
    Rect area = ui_panel(&app->ui, "Play against bots", WIDTH, 4 * (ROW_HEIGHT + GAP) + 100);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    run_match_rows(app, state, area);
    if (!run_buttons(app, buttons, "Start")) return;
    app->plan = (Plan){.kind = PLAN_LOCAL, .match = app->settings.match};
    screens_open(app, &VISIT_SCREEN);
}

static void start_hosting(App *app, const Setup *setup) {
    int64_t port;
    if (!text_to_int(setup->port.text, 1, UINT16_MAX, &port)) {
        app_warn(app, "Cannot host the game",
                 "the port must be a number from 1 to 65535. The usual one is 7420");
        return;
    }
    app->settings.host_port = (int32_t)port;
    app_set_player_name(app, 0, setup->name.text);
    app->plan =
        (Plan){.kind = PLAN_HOST, .server.port = (uint16_t)port, .match = app->settings.match};
    text_copy(app->plan.password, sizeof app->plan.password, setup->password.text);
    screens_open(app, &VISIT_SCREEN);
}

static void run_host(App *app, void *state) {
    Setup *setup = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "Host a game", WIDTH, 8 * (ROW_HEIGHT + GAP) + 108);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    Rect rows = run_match_rows(app, setup, area);
    Rect notes = {area.x + area.w - PREVIEW_WIDTH, rows.y + GAP, PREVIEW_WIDTH, rows.h};
    ui_paragraph(ui, notes,
                 "The game runs on this machine for as long as you stay. Bots give way to friends "
                 "as they join.",
                 THEME.text_dim);
    bool confirmed = ui_field(ui, cut_row(&rows), "Your name", &setup->name, "Player");
    confirmed |= ui_field(ui, cut_row(&rows), "Password", &setup->password, "None");
    confirmed |= ui_field(ui, cut_row(&rows), "UDP port", &setup->port, "");
    ui_toggle(ui, cut_row(&rows), "Ask the router to let friends in", &app->settings.port_mapping);
    if (run_buttons(app, buttons, "Start hosting")) start_hosting(app, setup);
    if (confirmed) ui->focus = ui_id("Start hosting", 0);
}

const Screen LOCAL_SETUP_SCREEN = {.title = "Play against bots",
                                   .state_size = sizeof(Setup),
                                   .open = open_setup,
                                   .close = close_setup,
                                   .run = run_local};

const Screen HOST_SETUP_SCREEN = {.title = "Host a game",
                                  .state_size = sizeof(Setup),
                                  .open = open_setup,
                                  .close = close_setup,
                                  .run = run_host};
