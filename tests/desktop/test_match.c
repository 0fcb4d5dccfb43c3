#include "app/screens/match_seats.h"
#include "app/screens/replay.h"
#include "desktop/player.h"

#include <math.h>

/* Walled in, so that nobody falls however long a test takes. */
static const char ROOM[] = "version 1\nmap\n"
                           "####################\n"
                           "#..................#\n"
                           "#..................#\n"
                           "#..................#\n"
                           "#..................#\n"
                           "#..................#\n"
                           "#......S....S......#\n"
                           "####################\n"
                           "end\n";

static Figure figure(int32_t seat) {
    const Scene *scene = client_scene(app->uplink.client, os_now());
    return scene && scene->own_slots[seat] != NO_SLOT ? scene->figures[scene->own_slots[seat]]
                                                      : (Figure){0};
}

static bool stands(int32_t seat) {
    Figure now = figure(seat);
    return now.visible && now.grounded && now.vx == 0 && now.pose == POSE_FREE;
}

static void start_alone(void) {
    scratch_write("room.map", ROOM);
    player_start("--local", "--bots=0", "--map", scratch_path("room.map").text, NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && stands(0));
}

TEST(a_tap_shorter_than_a_tick_counts) {
    start_alone();
    float x = figure(0).x;
    key_tap(KEY_X);
    WAIT_UNTIL(fabsf(figure(0).x - x) > 8);
}

TEST(a_gamepad_joins_as_a_second_player) {
    start_alone();
    key_tap(KEY_DOWN);
    SDL_Joystick *pad = pad_plug();
    pad_tap(pad, PAD_START);
    WAIT_UNTIL(app->match_view.board.status.phase == PHASE_PLAY && stands(0) && stands(1));
    assert_string_equal(match_seat_card(app, 1)->name, "Player 2");

    float first = figure(0).x, second = figure(1).x, away = second > first ? 1 : -1;
    pad_tilt(pad, away);
    WAIT_UNTIL((figure(1).x - second) * away > 30);
    assert_between(figure(0).x, first, first);

    pad_unplug(pad);
    assert_screen(MENU_SCREEN);
    mouse_click("Players", 0.5F);
    mouse_click("leave", 0.5F);
    WAIT_UNTIL(players_in_match() == 1);
    assert_string_equal(match_seat_card(app, 1)->name, "Player 2");
}

TEST(losing_the_focus_lets_go_and_pauses_until_the_menu_is_closed) {
    start_alone();
    key_hold(KEY_RIGHT);
    assert_int_equal(seats_input(&app->seats, &app->settings.bindings, 0).move, MOVE_FULL);
    window_lose_focus();
    assert_screen(MENU_SCREEN);
    WAIT_UNTIL(app->match_view.board.status.paused);
    key_tap(KEY_ESCAPE);
    WAIT_UNTIL(!app->match_view.board.status.paused);
    assert_int_equal(seats_input(&app->seats, &app->settings.bindings, 0).move, 0);
}

TEST(text_input_is_on_only_while_the_chat_is_open) {
    start_alone();
    assert_false(SDL_IsTextInputActive());
    key_tap(KEY_RETURN);
    assert_true(SDL_IsTextInputActive());
    key_hold(KEY_A);
    assert_int_equal(seats_input(&app->seats, &app->settings.bindings, 0).move, 0);
    key_tap(KEY_ESCAPE);
    assert_screen(MATCH_SCREEN);
    assert_false(SDL_IsTextInputActive());
}

TEST(the_menu_moves_between_watching_and_playing) {
    player_start("--local", "--spectate", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && app->match_view.options.spectating &&
               players_in_match() > 1);
    key_tap(KEY_E);
    require(app->match_view.options.follow_slot != NO_SLOT);
    assert_true(app->match_view.board.players[app->match_view.options.follow_slot].is_bot);
    key_tap(KEY_ESCAPE);
    mouse_click("Join the match", 0.5F);
    WAIT_UNTIL(figure(0).visible && app->match_view.options.follow_slot == NO_SLOT);
}

TEST(a_mute_ends_when_somebody_else_has_the_slot) {
    player_start(NULL);
    static Scoreboard board = {.players[5] = {.present = true, .name = "Loud"}};
    static const Scene scene = {.board = &board};
    MatchView *match_view = &app->match_view;
    match_view_reset(match_view);
    match_view->scene = &scene;
    match_view_take_scene(match_view);
    match_view_set_muted(match_view, 5, true);
    match_view_take_scene(match_view);
    assert_true(match_view->options.muted[5]);
    board.players[5] = (PlayerCard){.present = true, .name = "Quiet"};
    match_view_take_scene(match_view);
    assert_false(match_view->options.muted[5]);
}

static Replay *record_and_watch(void) {
    start_alone();
    WAIT_UNTIL(client_stats(app->uplink.client)->snapshots > 30);
    key_tap(KEY_ESCAPE);
    mouse_click("Leave", 0.5F);
    mouse_click("Replays", 0.5F);
    key_tap(KEY_RETURN);
    assert_screen(REPLAY_SCREEN);
    return screens_state(app, &REPLAY_SCREEN);
}

TEST(a_match_is_recorded_and_the_replay_can_be_steered) {
    Replay *replay = record_and_watch();
    Playback *playback = replay->playback;
    Micros duration = playback_duration(playback), tick = playback_tick_length(playback);
    assert_false(playback_was_cut_short(playback));
    key_tap(KEY_EQUALS);
    assert_int_equal(replay->speed, 1);
    WAIT_UNTIL(replay->paused);
    assert_int_equal(playback_position(playback), duration);

    mouse_click("seek", 0.5F);
    Micros middle = playback_position(playback);
    assert_between(middle, 0.45 * (double)duration, 0.55 * (double)duration);
    key_tap(KEY_PERIOD);
    key_tap(KEY_PERIOD);
    key_tap(KEY_COMMA);
    assert_int_equal(playback_position(playback), middle + tick);
    mouse_click("follow", 0.5F);
    require(app->match_view.options.follow_slot != NO_SLOT);
    assert_string_equal(app->match_view.board.players[app->match_view.options.follow_slot].name,
                        "Player");

    key_tap(KEY_SPACE);
    WAIT_UNTIL(playback_position(playback) > middle + tick);

    bindings_assign(&app->settings.bindings, SCHEME_REPLAY_KEYS, INTENT_SLOWER, 0, KEY_S);
    key_tap(KEY_MINUS);
    assert_int_equal(replay->speed, 1);
    key_tap(KEY_S);
    assert_int_equal(replay->speed, 0);
    key_tap(KEY_ESCAPE);
    assert_screen(REPLAYS_SCREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(a_tap_shorter_than_a_tick_counts),
        PLAYED(a_gamepad_joins_as_a_second_player),
        PLAYED(losing_the_focus_lets_go_and_pauses_until_the_menu_is_closed),
        PLAYED(text_input_is_on_only_while_the_chat_is_open),
        PLAYED(the_menu_moves_between_watching_and_playing),
        PLAYED(a_mute_ends_when_somebody_else_has_the_slot),
        PLAYED(a_match_is_recorded_and_the_replay_can_be_steered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
