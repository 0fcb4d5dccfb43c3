#include "app/screens/learning.h"
#include "app/screens/move_labels.h"
#include "desktop/player.h"

static bool offers_dojo(void) {
    for (int i = 0; i < app->ui.widget_count; i++)
        if (app->ui.widgets[i].id == ui_id("Learn", 0)) return true;
    return false;
}

TEST(the_dojo_is_offered_once_and_only_on_the_title) {
    player_start("--local", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN);
    player_quit();

    player_start(NULL);
    assert_true(offers_dojo());
    key_tap(KEY_RIGHT);
    key_tap(KEY_RETURN);
    assert_screen(DOJO_SCREEN);
    key_tap(KEY_ESCAPE);
    mouse_click("Leave the dojo", 0.5F);
    assert_screen(TITLE_SCREEN);
    assert_false(offers_dojo());
    player_quit();

    player_start(NULL);
    assert_false(offers_dojo());
    mouse_click("How to play", 0.5F);
    mouse_click("Try it in the dojo", 0.5F);
    assert_screen(DOJO_SCREEN);
}

TEST(the_offer_can_be_skipped) {
    player_start(NULL);
    mouse_click("Skip", 0.5F);
    assert_false(offers_dojo());
    mouse_click("Dojo", 0.5F);
    assert_screen(DOJO_SCREEN);
}

TEST(the_dojo_names_the_controls_of_the_device_last_played) {
    player_start("--dojo", NULL);
    bindings_assign(&app->settings.bindings, SCHEME_KEYS, INTENT_BACKSTEP, 0, KEY_Q);
    assert_string_equal(move_label(app, INTENT_BACKSTEP).text, "Q");
    SDL_Joystick *pad = pad_plug();
    pad_tilt(pad, 1);
    assert_string_equal(move_label(app, INTENT_BACKSTEP).text, "B");
    assert_int_equal(seats_input(&app->seats, &app->settings.bindings, 0).move, MOVE_FULL);
    pad_unplug(pad);
    player_give((Event){.kind = EVENT_POINTER_DOWN, .pointer = {100, 300, .finger = 1}});
    assert_string_equal(move_label(app, INTENT_BACKSTEP).text, "Backstep");
    assert_string_equal(move_label(app, INTENT_RIGHT).text, "Stick right");
}

TEST(a_guest_gets_hints_for_their_own_device_though_the_first_player_has_none) {
    player_start("--local", "--bots=0", NULL);
    app->settings.hints = false;
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && players_in_match() == 1);
    key_tap(KEY_DOWN);
    SDL_Joystick *pad = pad_plug();
    pad_tap(pad, PAD_START);
    WAIT_UNTIL(app->match_view.options.guest_keys[1]);
    assert_string_equal(app->match_view.options.guest_keys[1]->jump, "A");
    pad_unplug(pad);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(the_dojo_is_offered_once_and_only_on_the_title),
        PLAYED(the_offer_can_be_skipped),
        PLAYED(the_dojo_names_the_controls_of_the_device_last_played),
        PLAYED(a_guest_gets_hints_for_their_own_device_though_the_first_player_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
