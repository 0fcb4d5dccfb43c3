/* The replay player: a recorded match, and the bar that steers it. */
#include "app/screens/replay.h"

#include "app/store/replay_file.h"

#include <math.h>

enum { SLOWEST = -3, FASTEST = 3, BAR_MAX_WIDTH = 1100, TRACK_HEIGHT = 34, BAR_KEY_HEIGHT = 40 };
enum { MARK_WIDTH = 3, MARK_HEIGHT = 24 };

static const Micros SKIP = 5 * SECOND, SETTLING = SECOND;

void replay_watch(App *app, const char *path) {
    Error error;
    app->playback = replay_file_open(path, &error);
    if (app->playback) {
        screens_open(app, &REPLAY_SCREEN);
    } else {
        app_warn(app, "Cannot play the replay", error.text);
    }
}

static void open_replay(App *app, void *state) {
    Replay *replay = state;
    replay->playback = app->playback;
    app->playback = NULL;
    match_view_reset(&app->match_view);
    app->match_view.options.replay = true;
    if (playback_was_cut_short(replay->playback))
        hud_notice(app->match_view.hud, "This recording was cut short, and plays up to the cut.");
}

static void close_replay(App *app, void *state) {
    (void)app;
    playback_close(((Replay *)state)->playback);
}

static bool has_ended(const Replay *replay) {
    return playback_position(replay->playback) >= playback_duration(replay->playback);
}

static void seek(App *app, Replay *replay, Micros position) {
    playback_seek(replay->playback, position);
    world_view_reset(app->match_view.world_view);
    hud_reset(app->match_view.hud);
    rerun_reset(app->match_view.rerun);
    replay->settling = SETTLING;
}

static void follow_next(App *app, Replay *replay, int step) {
    match_view_follow_next(&app->match_view, step);
    replay->settling = SETTLING;
}

static void toggle_pause(App *app, Replay *replay) {
    if (replay->paused && has_ended(replay)) seek(app, replay, 0);
    replay->paused = !replay->paused;
}

static void step_frame(Replay *replay, int direction) {
    Playback *playback = replay->playback;
    replay->paused = true;
    replay->settling = playback_tick_length(playback);
    if (direction > 0) {
        playback_advance(playback, playback_tick_length(playback));
    } else {
        playback_seek(playback, playback_position(playback) - playback_tick_length(playback));
    }
}

static void change_speed(Replay *replay, int step) {
    replay->speed = int_clamp(replay->speed + step, SLOWEST, FASTEST);
}

static bool obey_intent(App *app, Replay *replay, Intent intent, bool pressed) {
    MatchView *match_view = &app->match_view;
    if (intent == INTENT_SCORES) match_view->options.show_scoreboard = pressed;
    if (intent == INTENT_BOXES) match_view->boxes ^= pressed;
    bool steps = intent == INTENT_PREVIOUS || intent == INTENT_NEXT;
    int step = intent == INTENT_NEXT ? 1 : -1;
    if (steps && pressed && match_view->options.show_scoreboard) {
        match_view->options.scoreboard_page += step;
    } else if (steps && pressed) {
        follow_next(app, replay, step);
    }
    return steps || intent == INTENT_SCORES || intent == INTENT_BOXES;
}

static bool obey_key(App *app, Replay *replay, const KeyEvent *key) {
    Intent intent;
    if (!bindings_find(&app->settings.bindings, SCHEME_REPLAY_KEYS, key->position, &intent))
        return key->repeat && key->meaning == KEY_TAB;
    switch (intent) {
    case INTENT_FRAME_BACK: step_frame(replay, -1); break;
    case INTENT_FRAME_ON: step_frame(replay, 1); break;
    case INTENT_SLOWER: change_speed(replay, -1); break;
    case INTENT_FASTER: change_speed(replay, 1); break;
    case INTENT_TO_START: seek(app, replay, 0); break;
    case INTENT_TO_END: seek(app, replay, playback_duration(replay->playback)); break;
    default:
        if (!key->repeat) toggle_pause(app, replay);
    }
    return true;
}

static bool handle(App *app, void *state, const Event *event, Signal signal) {
    if (screens_top(app) != &REPLAY_SCREEN) return false;
    if (signal.kind == SIGNAL_FOCUS_LOST) app->match_view.options.show_scoreboard = false;
    if (event->kind == EVENT_KEY_DOWN && obey_key(app, state, &event->key)) return true;
    Intent intent;
    return (signal.kind == SIGNAL_PRESS || signal.kind == SIGNAL_RELEASE) &&
           bindings_find(&app->settings.bindings, device_scheme(signal.device), signal.control,
                         &intent) &&
           obey_intent(app, state, intent, signal.kind == SIGNAL_PRESS);
}

static void update(App *app, void *state) {
    Replay *replay = state;
    MatchView *match_view = &app->match_view;
    bool holds_still = replay->paused || app->ui.dragging || window_is_minimised(app->window);
    Micros elapsed = holds_still ? 0 : (Micros)ldexp((double)app->elapsed, replay->speed);
    playback_advance(replay->playback, elapsed);
    replay->paused |= has_ended(replay);
    match_view->scene = playback_scene(replay->playback);
    match_view_take_scene(match_view);
    for (Cue cue; playback_next_cue(replay->playback, &cue);)
        match_view_cue(match_view, &cue, app->audio);
    Micros settled = replay->settling < app->elapsed ? replay->settling : app->elapsed;
    replay->settling -= settled;
    match_view_update(match_view, holds_still ? settled : elapsed, app->elapsed);
}

static void draw_scenery(App *app, void *state) {
    Replay *replay = state;
    app->match_view.scene = playback_scene(replay->playback);
    match_view_draw(&app->match_view, &app->ui, app->settings.shake);
}

static void show_time(Ui *ui, Rect rect, Micros time, Color color) {
    char text[32];
    int seconds = (int)(time / SECOND);
    snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    ui_text(ui, rect, text, (TextStyle){TEXT_BODY, color, ALIGN_CENTER, false});
}

static void mark_ring_outs(Painter *painter, const Playback *playback, Rect track) {
    float duration = fmaxf((float)playback_duration(playback), 1), last_x = -INFINITY;
    Micros position;
    for (size_t cursor = 0; playback_next_ring_out(playback, &cursor, &position);) {
        Point middle = {track.x + track.w * (float)position / duration, rect_middle(track).y};
        if (middle.x < last_x + MARK_WIDTH) continue;
        paint_rect(painter, rect_around(middle, MARK_WIDTH, MARK_HEIGHT), THEME.danger);
        last_x = middle.x;
    }
}

static void run_track(App *app, Replay *replay, Rect row) {
    Ui *ui = &app->ui;
    Micros position = playback_position(replay->playback);
    Micros duration = playback_duration(replay->playback);
    show_time(ui, cut_left(&row, 70), position, THEME.text);
    show_time(ui, cut_right(&row, 70), duration, THEME.text_dim);
    Touch touch = ui_touch(ui, ui_id("seek", 0), row, WIDGET_ADJUSTS | WIDGET_FIRST_FOCUS);
    if (ui->drawing) mark_ring_outs(ui->painter, replay->playback, rect_inset(row, 10));
    float share = (float)position / fmaxf((float)duration, 1);
    if (ui_track(ui, touch, rect_inset(row, 10), &share, touch.focused ? THEME.accent : THEME.text))
        seek(app, replay, (Micros)((double)share * (double)duration));
    if (touch.command == COMMAND_LEFT) seek(app, replay, position - SKIP);
    if (touch.command == COMMAND_RIGHT) seek(app, replay, position + SKIP);
    if (touch.command == COMMAND_ACCEPT) toggle_pause(app, replay);
}

static void run_keys(App *app, Replay *replay, Rect row) {
    static const char *const SPEEDS[] = {"1/8×", "1/4×", "1/2×", "1×", "2×", "4×", "8×"};
    Ui *ui = &app->ui;
    const char *play = has_ended(replay) ? "Again" : "Play";
    if (ui_named_button(ui, cut_left(&row, 96), ui_id("pause", 0), replay->paused ? play : "Pause"))
        toggle_pause(app, replay);
    if (ui_button(ui, cut_left(&row, 104), "‹ Frame")) step_frame(replay, -1);
    if (ui_button(ui, cut_left(&row, 104), "Frame ›")) step_frame(replay, 1);
    if (ui_button(ui, cut_left(&row, 92), "Slower")) change_speed(replay, -1);
    ui_text(ui, cut_left(&row, 50), SPEEDS[replay->speed - SLOWEST],
            (TextStyle){TEXT_BODY, THEME.text, ALIGN_CENTER, false});
    if (ui_button(ui, cut_left(&row, 92), "Faster")) change_speed(replay, 1);

    Rect back = cut_right(&row, 84);
    int32_t slot = app->match_view.options.follow_slot;
    char text[PLAYER_NAME_SIZE + 16];
    snprintf(text, sizeof text, "Follow: %s",
             slot == NO_SLOT ? "the action" : app->match_view.board.players[slot].name);
    if (ui_named_button(ui, row, ui_id("follow", 0), text)) follow_next(app, replay, 1);
    if (ui_back_button(ui, back, "Back")) screens_back(app);
}

static void run(App *app, void *state) {
    Ui *ui = &app->ui;
    Rect canvas = painter_canvas(ui->painter);
    Rect bar = cut_bottom(&canvas, HUD_REPLAY_BAR_HEIGHT);
    if (ui->drawing) paint_rect(ui->painter, bar, color_faded(THEME.panel, 0.92F));
    Rect area = rect_around(rect_middle(bar), fminf(bar.w - 2 * PADDING, BAR_MAX_WIDTH),
                            TRACK_HEIGHT + GAP + BAR_KEY_HEIGHT);
    run_track(app, state, cut_top(&area, TRACK_HEIGHT));
    run_keys(app, state, area);
}

const Screen REPLAY_SCREEN = {.title = "Replay",
                              .state_size = sizeof(Replay),
                              .open = open_replay,
                              .close = close_replay,
                              .handle = handle,
                              .update = update,
                              .draw_scenery = draw_scenery,
                              .run = run};
