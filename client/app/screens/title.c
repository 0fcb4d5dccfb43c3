#include "app/screens/learning.h"
#include "view/art/art.h"

#include <math.h>

enum { MENU_WIDTH = 340, LOGO_HEIGHT = 170, PLAY_HEIGHT = 66, MOTTO_HEIGHT = 34 };
enum { OFFER_WIDTH = 216 };

typedef struct {
    bool offers_dojo;
} Title;

static void open_title(App *app, void *state) {
    ((Title *)state)->offers_dojo = !app->settings.dojo_offered;
}

static void draw_scenery(App *app, void *state) {
    (void)state;
    paint_backdrop(app->painter, app_seconds(app));
}

/* Two characters on a ledge, who shove each other to and fro. */
static void draw_shove(Painter *painter, Point feet, int32_t first_slot, double seconds) {
    enum { WIDTH = 54, HEIGHT = 90, LEDGE = 210 };
    paint_ledge(painter, (Rect){feet.x - LEDGE / 2.0F, feet.y, LEDGE, 35});
    float meeting = feet.x + 36 * (float)sin(seconds);
    bool left_wins = cos(seconds) > 0;
    for (int side = 0; side < 2; side++) {
        bool wins = left_wins == (side == 0);
        Mascot mascot = {.slot = first_slot + side,
                         .pose = wins ? POSE_PUSHING : POSE_PUSHED,
                         .walking = wins,
                         .faces_left = side == 1};
        Rect box = {meeting - (side == 0 ? (float)WIDTH : 0), feet.y - HEIGHT - 2, WIDTH, HEIGHT};
        paint_mascot(painter, box, mascot, seconds);
    }
}

/* The offer of the dojo takes the place of the pair on the right. */
static void draw_art(App *app, const Title *title, Rect logo, Rect menu) {
    Painter *painter = app->painter;
    Rect canvas = painter_canvas(painter);
    double seconds = app_seconds(app);
    paint_logo(painter, rect_around(rect_middle(logo), 4 * logo.h, logo.h), seconds);
    float side = fminf(menu.x / 2, 230);
    draw_shove(painter, (Point){menu.x - side, menu.y + fmaxf(0.55F * menu.h, 100)}, 0,
               seconds * 1.3);
    if (!title->offers_dojo)
        draw_shove(painter, (Point){menu.x + menu.w + side, menu.y + fmaxf(0.65F * menu.h, 120)}, 2,
                   seconds * 0.9 + 2);
    paint_text_at(painter, (Point){canvas.w - PADDING, canvas.h - PADDING - 4}, RINGOUT_VERSION,
                  (TextStyle){TEXT_SMALL, THEME.text_dim, ALIGN_RIGHT, true});
}

/* A card beside the main button and in its row, so that it is in nobody's way. It stays for the run
 * in which it was first seen. */
static void run_dojo_offer(App *app, Title *title, Rect beside) {
    Ui *ui = &app->ui;
    Rect buttons = {beside.x + beside.w + PADDING + GAP, beside.y, OFFER_WIDTH, beside.h};
    const char *offer = "New here? Learn the moves in 90 seconds.";
    Rect text = {buttons.x, buttons.y + buttons.h + GAP, buttons.w,
                 ui_paragraph_height(ui, offer, buttons.w)};
    if (ui->drawing) {
        Rect card = {buttons.x, buttons.y, buttons.w, buttons.h + GAP + text.h};
        paint_panel(ui->painter, rect_inset(card, -GAP - 2));
        app->settings.dojo_offered = true;
    }
    ui_paragraph(ui, text, offer, THEME.text);
    if (ui_button(ui, cut_left(&buttons, 116), "Learn")) screens_open(app, &DOJO_SCREEN);
    if (ui_button(ui, buttons, "Skip")) title->offers_dojo = false;
}

/* The dojo and the help come just before the settings. A phone has no room for another row, so
 * there the three share one. Returns the place that is left for the settings. */
static Rect run_learning_row(App *app, Rect *area) {
    bool shares = ui_is_short(&app->ui);
    float width = (MENU_WIDTH - GAP) / 2.0F;
    Rect row = cut_top(area, BUTTON_HEIGHT);
    if (shares) row = rect_around(rect_middle(row), 3 * width + 2 * GAP, row.h);
    if (ui_button(&app->ui, cut_left(&row, width), "Dojo")) screens_open(app, &DOJO_SCREEN);
    if (ui_button(&app->ui, cut_left(&row, width), "How to play"))
        screens_open(app, &HOW_TO_PLAY_SCREEN);
    return shares ? row : cut_top(area, BUTTON_HEIGHT);
}

static void run(App *app, void *state) {
    Title *title = state;
    Ui *ui = &app->ui;
    Rect canvas = painter_canvas(ui->painter);
    float below_logo =
        (float)(MOTTO_HEIGHT + 3 * GAP + PLAY_HEIGHT +
                (app->edition->title_entry_count - ui_is_short(ui)) * (BUTTON_HEIGHT + GAP));
    float logo_height = float_clamp(canvas.h - below_logo - 2 * PADDING, 40, LOGO_HEIGHT);
    Rect area = rect_around(rect_middle(canvas), MENU_WIDTH, logo_height + GAP + below_logo);
    Rect logo = cut_top(&area, logo_height), motto = cut_top(&area, MOTTO_HEIGHT);
    cut_top(&area, GAP);
    if (ui->drawing) draw_art(app, title, logo, area);
    ui_text(ui, rect_around(rect_middle(motto), 600, motto.h), "Shove the others off the stage.",
            (TextStyle){TEXT_LARGE, THEME.text, ALIGN_CENTER, true});

    for (int i = 0; i < app->edition->title_entry_count; i++) {
        TitleEntry entry = app->edition->title_entries[i];
        Rect place = entry.screen == &SETTINGS_SCREEN
                         ? run_learning_row(app, &area)
                         : cut_top(&area, i == 0 ? PLAY_HEIGHT : BUTTON_HEIGHT);
        bool chosen =
            i == 0 ? ui_main_button(ui, place, entry.label) : ui_button(ui, place, entry.label);
        if (chosen && entry.plan) entry.plan(app);
        if (i == 0 && title->offers_dojo) run_dojo_offer(app, title, place);
        if (chosen && entry.screen) screens_open(app, entry.screen);
        if (chosen && !entry.screen) app->quitting = true;
    }
}

static void update(App *app, void *state) {
    if (screens_holds(app, &DOJO_SCREEN)) ((Title *)state)->offers_dojo = false;
}

static bool handle(App *app, void *state, const Event *event, Signal signal) {
    (void)state;
    (void)signal;
    if (event->kind != EVENT_FILE_DROPPED || screens_holds(app, &VISIT_SCREEN)) return false;
    screens_close(app, &DOJO_SCREEN); /* a replay needs its view */
    if (app->edition->open_file) app->edition->open_file(app, event->text);
    return true;
}

const Screen TITLE_SCREEN = {.title = "",
                             .state_size = sizeof(Title),
                             .open = open_title,
                             .handle = handle,
                             .update = update,
                             .draw_scenery = draw_scenery,
                             .run = run};
