/* The dojo: the player's input goes to its lessons, and its scenes and cues to the match view. */
#include "app/dojo_scene.h"
#include "app/screens/coach.h"
#include "app/screens/learning.h"
#include "ui/thumb_controls.h"

#include <math.h>

/* After a stall the dojo goes on from where it was, so that no lesson passes unseen. */
static const Micros LONGEST_FRAME = 100 * MILLISECOND;

/* On a phone, a canvas of this height makes names readable, and still holds the whole stage. */
enum { SHORT_STAGE_HEIGHT = 540 };

typedef struct {
    Dojo dojo;
    DojoScene scene;
    Micros unplayed;      /* less than a tick */
    const char *headline; /* that the window's title has */
} Training;

static void run_menu(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "Paused", 440, 3 * BUTTON_HEIGHT + 2 * GAP);
    if (ui_back_button(ui, cut_top(&area, BUTTON_HEIGHT), "Carry on")) screens_back(app);
    if (ui_button(ui, cut_top(&area, BUTTON_HEIGHT), "Settings"))
        screens_open(app, &SETTINGS_SCREEN);
    if (ui_button(ui, area, "Leave the dojo")) screens_close(app, &DOJO_SCREEN);
}

static const Screen DOJO_MENU_SCREEN = {.title = "Dojo: Paused", .run = run_menu};

static void run_ending(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(ui, "You are ready", 560, 60 + 2 * GAP + BUTTON_HEIGHT);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, area, "Those are the moves, and each has an answer. Go and shove somebody.",
                 THEME.text);
    bool leaves = ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back");
    bool plays = ui_main_button(ui, cut_right(&buttons, BUTTON_WIDTH + 40), "Play against bots");
    if (leaves || plays) screens_close(app, &DOJO_SCREEN);
    if (!plays) return;
    app_plan_local_game(app);
    screens_open(app, app->visit_screen);
}

static const Screen DOJO_ENDING_SCREEN = {.title = "You are ready", .run = run_ending};

static void open_dojo(App *app, void *state) {
    Training *training = state;
    dojo_start(&training->dojo, 0);
    dojo_scene_start(&training->scene, &training->dojo, app_player_name(app, 0),
                     app->settings.outfits[0]);
    match_view_reset(&app->match_view);
    app->seats = seats_create();
    app->settings.dojo_offered = true;
}

static void send_input(App *app, Training *training) {
    dojo_set_input(&training->dojo, seats_input(&app->seats, &app->settings.bindings, 0));
}

/* There is one pupil, so whichever device was last played takes over, and its labels show. */
static void follow_device(App *app, const Event *event, Signal signal) {
    bool is_played =
        signal.kind == SIGNAL_PRESS || (signal.kind == SIGNAL_STICK && fabsf(signal.x) > 0.5F);
    if (!is_played && !event->pointer.finger) return;
    Device device = is_played ? signal.device : DEVICE_KEYS;
    seats_add(&app->seats, 0, device);
    app->ui.by_pad = device >= DEVICE_FIRST_PAD;
}

static bool handle(App *app, void *state, const Event *event, Signal signal) {
    if (screens_top(app) != &DOJO_SCREEN) return false;
    follow_device(app, event, signal);
    SeatEvent meant = event->pointer.finger
                          ? seats_touch(&app->seats, event, window_size(app->window), true)
                          : seats_handle(&app->seats, &app->settings.bindings, signal);
    bool right_clicks = event->kind == EVENT_POINTER_DOWN && event->pointer.button == MOUSE_RIGHT;
    if (right_clicks || (meant.pressed & intent_bit(INTENT_MENU)))
        screens_open(app, &DOJO_MENU_SCREEN);
    send_input(app, state);
    return true;
}

static void play(App *app, Training *training, Micros tick_length) {
    Dojo *dojo = &training->dojo;
    training->unplayed += app->elapsed < LONGEST_FRAME ? app->elapsed : LONGEST_FRAME;
    for (; training->unplayed >= tick_length; training->unplayed -= tick_length) {
        DojoPhase before = dojo->phase;
        if (dojo_step(dojo)) dojo_scene_follow(&training->scene, dojo);
        if (before == DOJO_BOUT && dojo->phase == DOJO_VERDICT)
            audio_play_menu(app->audio,
                            dojo->verdict == VERDICT_PASSED ? MENU_SOUND_ACCEPT : MENU_SOUND_ERROR);
    }
    if (dojo->phase == DOJO_FINISHED) screens_open(app, &DOJO_ENDING_SCREEN);
}

static void name_window(App *app, Training *training) {
    const char *headline = coach_headline(&training->dojo);
    if (headline == training->headline) return;
    training->headline = headline;
    char title[96];
    snprintf(title, sizeof title, "Dojo: %s - Ringout", headline);
    window_set_title(app->window, title);
}

static void update(App *app, void *state) {
    Training *training = state;
    MatchView *match_view = &app->match_view;
    Micros tick_length = SECOND / training->dojo.bout.world.tuning.tick_rate;
    bool is_on_top = screens_top(app) == &DOJO_SCREEN;
    if (is_on_top) {
        play(app, training, tick_length);
        name_window(app, training);
    } else {
        seats_release_all(&app->seats);
        send_input(app, training);
        training->headline = NULL;
    }
    bool holds_still = training->dojo.awaited || !is_on_top;
    match_view->scene = dojo_scene_show(
        &training->scene, holds_still ? 1 : (float)training->unplayed / (float)tick_length);
    for (Cue cue; dojo_scene_next_cue(&training->scene, &cue);)
        match_view_cue(match_view, &cue, app->audio);
    world_view_update(match_view->world_view, match_view->scene, app->elapsed);
}

static void draw_scenery(App *app, void *state) {
    const Training *training = state;
    WorldViewOptions options = world_view_default_options();
    options.shake = app->settings.shake;
    if (ui_is_short(&app->ui)) painter_set_min_height(app->painter, SHORT_STAGE_HEIGHT);
    world_view_draw(app->match_view.world_view, app->painter, &training->scene.confirmed.scene,
                    &options);
}

static void run(App *app, void *state) {
    Training *training = state;
    if (app->ui.drawing) coach_draw(app, &training->dojo);
    if (app->ui.by_touch) ui_thumb_controls_alone(&app->ui, &app->seats.thumbs);
}

const Screen DOJO_SCREEN = {.title = "Dojo",
                            .state_size = sizeof(Training),
                            .open = open_dojo,
                            .handle = handle,
                            .update = update,
                            .draw_scenery = draw_scenery,
                            .run = run};
