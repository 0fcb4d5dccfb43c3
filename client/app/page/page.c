/* The game in a browser. The page's game.js calls these functions in the place of a main loop. */
#include "app/loop/frame.h"
#include "app/loop/start.h"
#include "app/page/launch.h"
#include "app/page/report.h"
#include "app/screens/screens.h"
#include "base/text.h"
#include "platform/web/imports.h"

#include <string.h>

PAGE_EXPORT("text") char *page_text(void);
PAGE_EXPORT("textCapacity") size_t page_text_capacity(void);
PAGE_EXPORT("start") const char *page_start(void);
PAGE_EXPORT("event") void page_event(EventKind kind, float a, float b, float c, float d);
PAGE_EXPORT("frame") void page_frame(bool is_drawn);
PAGE_EXPORT("serve") double page_serve(void);
PAGE_EXPORT("leave") void page_leave(void);
PAGE_EXPORT("report") const char *page_report(void);

static App *the_app;
static Launch launch;
static char text_from_page[4 * TEXT_FIELD_SIZE];

static void open_name_prompt(App *app, void *state) {
    const char *name = app_player_name(app, 0);
    TextField *field = state;
    *field = text_field_create(strcmp(name, "Player") == 0 ? "" : name, PLAYER_NAME_SIZE);
    text_field_select_all(field);
}

static void plan_room_list(App *app) {
    app->plan = launch.plan;
    app_plan_room_list(app);
}

static void run_name_prompt(App *app, void *state) {
    TextField *field = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "What is your name?", 700, ROW_HEIGHT + BUTTON_HEIGHT + 3 * GAP);
    bool plays = ui_field(ui, cut_row(&area), "", field, "Player");
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT), play = cut_right(&buttons, BUTTON_WIDTH);
    Rect watch = cut_right(&buttons, BUTTON_WIDTH - 30);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH - 60), "Menu")) screens_back(app);
    bool wants_rooms = ui_button(ui, cut_left(&buttons, BUTTON_WIDTH - 60), "Rooms");
    bool watches = ui_button(ui, watch, "Just watch");
    plays |= ui_button(ui, play, "Play");
    if (!plays && !watches && !wants_rooms) return;
    app_set_player_name(app, 0, field->text);
    app->plan = launch.plan;
    app->plan.spectate = watches;
    if (wants_rooms) plan_room_list(app);
    screens_back(app);
    screens_open(app, &VISIT_SCREEN);
}

static const Screen NAME_PROMPT_SCREEN = {.title = "Your name",
                                          .state_size = sizeof(TextField),
                                          .open = open_name_prompt,
                                          .run = run_name_prompt};

/* Whoever could pose as the server could also have changed this page, so a pin would add nothing.
 */
static void trust_any_key(App *app) {
    client_trust_server(app->uplink.client);
}

/* The address bar, a reload and "Join the game" all lead to the room that was last entered. */
static void note_room(App *app) {
    launch.plan.server = app->plan.server;
    memcpy(launch.plan.token, app->plan.token, TOKEN_SIZE);
    launch_show_code(app->plan.server.code);
}

/* Without a server, these first ones are left out. */
enum { SERVER_ENTRIES = 2 };

static const TitleEntry TITLE_ENTRIES[] = {
    {"Join the game", &NAME_PROMPT_SCREEN, NULL},
    {"Rooms", &VISIT_SCREEN, plan_room_list},
    {"Play against bots", &VISIT_SCREEN, app_plan_local_game},
    {"Settings", &SETTINGS_SCREEN, NULL},
};

char *page_text(void) {
    return text_from_page;
}

size_t page_text_capacity(void) {
    return sizeof text_from_page;
}

const char *page_start(void) {
    static Error error;
    static Edition edition = {.note_room = note_room, .check_key = trust_any_key};
    launch = launch_read();
    bool can_join = launch.has_server && !launch.link_error.text[0];
    int left_out = can_join ? 0 : SERVER_ENTRIES;
    edition.title_entries = TITLE_ENTRIES + left_out;
    edition.title_entry_count = (int)(sizeof TITLE_ENTRIES / sizeof *TITLE_ENTRIES) - left_out;

    Flags flags = {0};
    text_copy(flags.name, sizeof flags.name, launch.name);
    App *app = the_app = app_create(&edition, &flags, &error);
    if (!app) return error.text;
    app->plan = launch.plan;
    memset(launch.plan.couch_names, 0, sizeof launch.plan.couch_names); /* for a later visit */
    const Screen *way_in = launch.joins_at_once ? &VISIT_SCREEN : &NAME_PROMPT_SCREEN;
    app_begin(app, can_join ? way_in : NULL);
    if (launch.link_error.text[0]) app_warn(app, "This link is not right", launch.link_error.text);
    return NULL;
}

/* events.js says what the four numbers are. */
void page_event(EventKind kind, float a, float b, float c, float d) {
    Event event = {.kind = kind, .text = text_from_page};
    if (kind == EVENT_KEY_DOWN || kind == EVENT_KEY_UP) {
        event.key = (KeyEvent){(Key)a, (Key)b, (unsigned)c, d != 0};
    } else if (kind == EVENT_TEXT_EDITED) {
        event.caret = (size_t)a;
        event.anchor = (size_t)b;
    } else if (kind >= EVENT_POINTER_DOWN && kind <= EVENT_POINTER_UP) {
        event.pointer = (PointerEvent){a, b, (int)c, (int)d};
    } else if (kind == EVENT_WHEEL) {
        event.wheel = a;
    } else {
        event.pad = (PadEvent){(int)a, (int)b, c};
    }
    app_handle_event(the_app, &event);
}

void page_frame(bool is_drawn) {
    app_update(the_app);
    app_finish_frame(the_app, is_drawn);
    if (is_drawn) canvas_flush(window_canvas(the_app->window));
}

double page_serve(void) {
    Micros due = uplink_serve(&the_app->uplink, os_now()), now = os_now();
    if (due == NEVER) return -1;
    return due > now ? (double)(due - now) / MILLISECOND : 0;
}

void page_leave(void) {
    launch_keep_visit(the_app);
    app_save_settings(the_app);
}

const char *page_report(void) {
    return report_write(the_app, text_from_page);
}
