#include "app/screens/controls.h"
#include "desktop/player.h"

TEST(two_presses_start_a_match_and_a_third_does_no_harm) {
    player_start(NULL);
    key_tap(KEY_RETURN);
    WAIT_UNTIL(screens_top(app) == &ROOM_SETUP_SCREEN);
    key_tap(KEY_RETURN);
    key_tap(KEY_SPACE);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && players_in_match() == 4 &&
               app->match_view.board.status.phase == PHASE_COUNTDOWN);
}

TEST(a_gamepad_alone_names_itself_sets_up_a_match_and_leaves) {
    player_start(NULL);
    SDL_Joystick *pad = pad_plug();
    pad_choose(pad, "Settings");
    pad_tap(pad, PAD_X);
    pad_tap(pad, PAD_A);
    pad_tap(pad, PAD_DPAD_DOWN);
    pad_tap(pad, PAD_A);
    pad_tap(pad, PAD_B);
    pad_tap(pad, PAD_B);

    pad_choose(pad, "Play against bots");
    WAIT_UNTIL(screens_top(app) == &ROOM_SETUP_SCREEN);
    pad_choose(pad, "Teams");
    pad_choose(pad, "Start");
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && app->match_view.own_slots[0] != NO_SLOT &&
               app->match_view.board.status.teams);
    assert_string_equal(app->match_view.board.players[app->match_view.own_slots[0]].name, "Playeq");
    pad_tap(pad, PAD_START);
    pad_choose(pad, "Leave");
    assert_screen(TITLE_SCREEN);
    pad_unplug(pad);
}

TEST(what_the_mouse_sets_is_there_next_time) {
    player_start(NULL);
    mouse_click("Settings", 0.5F);
    text_type(" Зоя");
    mouse_click("Volume", 0.99F);
    mouse_click("Screen shake", 0.5F);
    mouse_click("Frame rate", 0.45F);
    mouse_click("Controls…", 0.5F);
    mouse_click("dash", 0.5F);
    key_tap(KEY_F11);
    assert_screen(CONTROLS_SCREEN);
    player_quit();

    player_start(NULL);
    const Settings *settings = &app->settings;
    assert_string_equal(settings->names[0], "Player Зоя");
    assert_true(settings->volume == 100 && !settings->shake && !settings->fullscreen);
    assert_int_equal(settings->frame_cap, 360);
    assert_int_equal(settings->bindings.controls[SCHEME_KEYS][INTENT_DASH][0], KEY_F11);
}

static const char *warning_after_binding(const char *action, Key key) {
    mouse_click(action, 0.5F);
    key_tap(key);
    return ((const Controls *)screens_state(app, &CONTROLS_SCREEN))->warning;
}

TEST(binding_a_key_says_which_action_has_lost_it) {
    player_start(NULL);
    mouse_click("Settings", 0.5F);
    mouse_click("Controls…", 0.5F);
    assert_string_equal(warning_after_binding("jump", KEY_X),
                        "X was taken from “Dash”, which still has J.");
    assert_string_equal(warning_after_binding("jump", KEY_J),
                        "J was taken from “Dash”, which now has nothing.");
    assert_string_equal(warning_after_binding("jump", KEY_W), "");
}

TEST(a_name_on_the_command_line_is_not_saved) {
    player_start("--name=Guest", NULL);
    mouse_click("Settings", 0.5F);
    key_tap(KEY_ESCAPE);
    assert_string_equal(app_player_name(app, 0), "Guest");
    player_quit();
    player_start(NULL);
    assert_string_equal(app_player_name(app, 0), "Player");
}

TEST(the_mouse_hits_after_the_window_is_resized) {
    player_start(NULL);
    SDL_Window *window = NULL;
    for (Uint32 id = 1; !window; id++) window = SDL_GetWindowFromID(id);
    SDL_SetWindowSize(window, 1500, 500);
    WAIT_UNTIL(painter_canvas(app->painter).w > 2000);
    mouse_click("Replays", 0.5F);
    assert_screen(REPLAYS_SCREEN);
}

static void push_mouse(Uint32 type, Point at) {
    float units = ui_to_canvas(&app->ui, 1, 0).x;
    int x = (int)(at.x / units), y = (int)(at.y / units);
    SDL_Event event = {.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
    if (type == SDL_MOUSEMOTION)
        event.motion = (SDL_MouseMotionEvent){type, .x = x, .y = y, .yrel = 1};
    SDL_PushEvent(&event);
    player_wait_a_frame();
}

TEST(a_lists_bar_can_be_dragged) {
    player_start(NULL);
    mouse_click("Settings", 0.5F);
    mouse_click("Controls…", 0.5F);
    const Widget *heading = &app->ui.widgets[0], *first = heading + 1;
    const Widget *last = &app->ui.widgets[app->ui.widget_count - 3];
    Point bar = {heading->rect.x + heading->rect.w + GAP + 3, first->rect.y + 20};
    assert_true(first->visible.h > 0 && last->visible.h <= 0);
    push_mouse(SDL_MOUSEBUTTONDOWN, bar);
    push_mouse(SDL_MOUSEMOTION, (Point){bar.x - 100, bar.y + 500});
    assert_true(first->visible.h <= 0 && last->visible.h > 0);
    push_mouse(SDL_MOUSEBUTTONUP, bar);
    push_mouse(SDL_MOUSEMOTION, bar);
    assert_true(last->visible.h > 0);
}

TEST(a_dropped_file_that_is_no_replay_says_so_and_leads_back) {
    player_start(NULL);
    scratch_write("notes.ringout", "notes");
    window_drop(scratch_path("notes.ringout").text);
    assert_screen(NOTICE_SCREEN);
    assert_contains(app->notice, "notes.ringout");
    key_tap(KEY_RETURN);
    assert_screen(TITLE_SCREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(two_presses_start_a_match_and_a_third_does_no_harm),
        PLAYED(a_gamepad_alone_names_itself_sets_up_a_match_and_leaves),
        PLAYED(what_the_mouse_sets_is_there_next_time),
        PLAYED(binding_a_key_says_which_action_has_lost_it),
        PLAYED(a_name_on_the_command_line_is_not_saved),
        PLAYED(the_mouse_hits_after_the_window_is_resized),
        PLAYED(a_lists_bar_can_be_dragged),
        PLAYED(a_dropped_file_that_is_no_replay_says_so_and_leads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
