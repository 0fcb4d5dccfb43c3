/* Choosing a look and emoting, by a player's hands. */
#include "app/screens/match_seats.h"
#include "app/screens/replay.h"
#include "desktop/player.h"

static bool wears(int32_t seat, int32_t color, int32_t hat) {
    const PlayerCard *card = match_seat_card(app, seat);
    return card && card->outfit.color == color && card->outfit.hat == hat;
}

TEST(a_look_is_chosen_in_a_match_and_kept_for_the_next_run) {
    player_start("--local", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN);
    key_tap(KEY_ESCAPE);
    mouse_click("Colour and hat", 0.5F);
    for (int i = 0; i < 7; i++) mouse_click("Colour", 0.95F);
    mouse_click("Hat", 0.45F);
    WAIT_UNTIL(wears(0, 7, OUTFIT_HATS));
    mouse_click("Done", 0.5F);
    player_quit();
    player_start("--local", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && wears(0, 7, OUTFIT_HATS));
}

static void play_for_a_while(void) {
    Micros end = app->now + SECOND;
    WAIT_UNTIL(app->now > end);
    uint64_t before = client_stats(app->uplink.client)->snapshots;
    WAIT_UNTIL(client_stats(app->uplink.client)->snapshots > before + 5);
}

TEST(a_key_and_a_gamepad_send_emotes_that_the_replay_holds) {
    player_start("--local", "--bots=0", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && match_seat_card(app, 0));
    play_for_a_while();
    key_tap(KEY_8);
    play_for_a_while();
    SDL_Joystick *pad = pad_plug();
    pad_tap(pad, PAD_DPAD_UP);
    play_for_a_while();
    key_tap(KEY_ESCAPE);
    pad_unplug(pad);
    mouse_click("Leave", 0.5F);
    mouse_click("Replays", 0.5F);
    key_tap(KEY_RETURN);
    assert_screen(REPLAY_SCREEN);
    Playback *playback = ((Replay *)screens_state(app, &REPLAY_SCREEN))->playback;
    playback_seek(playback, 0);
    unsigned emotes = 0;
    while (playback_position(playback) < playback_duration(playback)) {
        playback_advance(playback, SECOND / 30);
        for (Cue cue; playback_next_cue(playback, &cue);)
            emotes |= cue.kind == CUE_EMOTE ? 1U << cue.other : 0;
    }
    assert_int_equal(emotes, 1U << EMOTE_RAGE | 1U << EMOTE_SMILE);
}

TEST(the_emote_button_is_there_only_where_the_server_has_emotes) {
    WindowSize phone = {.width = 844, .height = 390};
    for (int has_emotes = 0; has_emotes < 2; has_emotes++) {
        Thumbs thumbs = {.has_emotes = has_emotes};
        Event touch = {.kind = EVENT_POINTER_DOWN, .pointer = {.x = 816, .y = 166, .finger = 1}};
        thumbs_handle(&thumbs, &touch, phone, true);
        touch.kind = EVENT_POINTER_UP;
        assert_int_equal(thumbs_handle(&thumbs, &touch, phone, true),
                         has_emotes ? intent_bit(INTENT_EMOTE) : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_emote_button_is_there_only_where_the_server_has_emotes),
        PLAYED(a_key_and_a_gamepad_send_emotes_that_the_replay_holds),
        PLAYED(a_look_is_chosen_in_a_match_and_kept_for_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
