/* The colour and the hat of each player at this machine, with a preview. */
#include "app/screens/screens.h"
#include "view/art/art.h"

#include <math.h>

enum { WIDTH = 760, PREVIEW_WIDTH = 220, NOTE_HEIGHT = 56 };

typedef struct {
    int seat;
} Fitting;

/* What is left open is shown as a first visit would have it. */
static void draw_preview(App *app, Rect box, int32_t seat) {
    double seconds = app_seconds(app);
    Point feet = {rect_middle(box).x, box.y + box.h - 52};
    paint_round_rect(app->painter, box, RADIUS_CONTROL, THEME.edge);
    paint_ledge(app->painter, (Rect){box.x + PADDING, feet.y, box.w - 2 * PADDING, 36});
    Mascot mascot = {.slot = seat,
                     .outfit = app->settings.outfits[seat],
                     .walking = fmod(seconds, 4) > 2.5,
                     .faces_left = fmod(seconds, 8) > 6.5};
    paint_mascot(app->painter, (Rect){feet.x - 45, feet.y - 150, 90, 150}, mascot, seconds);
}

static void run_choice(Ui *ui, Rect row, const char *label, const char *const *names, int count,
                       int32_t *value) {
    char text[32];
    snprintf(text, sizeof text, "%c%s", names[*value][0] - 'a' + 'A', names[*value] + 1);
    ui_choice(ui, row, label, text, value, count + 1);
}

static void run(App *app, void *state) {
    Fitting *fitting = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "Colour and hat", WIDTH,
                         3 * (ROW_HEIGHT + GAP) + NOTE_HEIGHT + GAP + BUTTON_HEIGHT);
    Rect preview = cut_left(&area, PREVIEW_WIDTH);
    char who[PLAYER_NAME_SIZE + 16];
    snprintf(who, sizeof who, "P%d · %s", fitting->seat + 1, app_player_name(app, fitting->seat));
    ui_choice(ui, cut_row(&area), "Player", who, &fitting->seat, MAX_SEATS);
    Outfit *outfit = &app->settings.outfits[fitting->seat];
    run_choice(ui, cut_row(&area), "Colour", COLOR_CHOICES, OUTFIT_COLORS, &outfit->color);
    run_choice(ui, cut_row(&area), "Hat", HAT_CHOICES, OUTFIT_HATS, &outfit->hat);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    bool is_seen = !app->uplink.client || client_has_emotes(app->uplink.client);
    ui_caption(ui, cut_top(&area, CAPTION_HEIGHT),
               is_seen ? "If somebody has your colour already, you get a pattern too."
                       : "This server is too old to show your choice.");
    ui_caption(ui, cut_top(&area, CAPTION_HEIGHT), "In a team you wear the team's kit.");
    if (ui_back_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Done")) screens_back(app);
    if (ui->drawing) draw_preview(app, preview, fitting->seat);
}

static void close_fitting(App *app, void *state) {
    (void)state;
    app_save_settings(app);
}

const Screen OUTFIT_SCREEN = {
    .title = "Colour and hat", .state_size = sizeof(Fitting), .close = close_fitting, .run = run};
