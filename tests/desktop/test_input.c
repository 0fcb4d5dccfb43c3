#include "input/control_names.h"
#include "input/seats.h"
#include "support/check.h"

#include <SDL.h>

enum { PAD = DEVICE_FIRST_PAD, OTHER_PAD };

static Seats seats;
static Bindings bindings;

static int start(void **state) {
    (void)state;
    seats = seats_create();
    bindings = bindings_default();
    return 0;
}

static SeatEvent send(SignalKind kind, Device device, Control control) {
    return seats_handle(&seats, &bindings,
                        (Signal){.kind = kind, .device = device, .control = control});
}

static SeatEvent press(Key key) {
    return send(SIGNAL_PRESS, DEVICE_KEYS, key);
}

static Input input(int32_t seat) {
    return seats_input(&seats, &bindings, seat);
}

static Input tilt(float x, float y) {
    seats_handle(&seats, &bindings, (Signal){SIGNAL_STICK, PAD, NO_CONTROL, x, y});
    return input(0);
}

TEST(keys_act_by_position_whatever_their_letter) {
    Devices devices = {0};
    Event event = {.kind = EVENT_KEY_DOWN, .key = {.position = KEY_D, .meaning = KEY_E}};
    seats_handle(&seats, &bindings, devices_read(&devices, &event));
    assert_int_equal(input(0).move, MOVE_FULL);

    event.key.repeat = 1;
    assert_int_equal(devices_read(&devices, &event).kind, SIGNAL_NONE);
}

TEST(two_keys_for_one_thing_hold_until_both_are_up) {
    press(KEY_SPACE);
    press(KEY_W);
    send(SIGNAL_RELEASE, DEVICE_KEYS, KEY_SPACE);
    assert_int_equal(input(0).buttons, BUTTON_JUMP);
    send(SIGNAL_RELEASE, DEVICE_KEYS, KEY_W);
    assert_int_equal(input(0).buttons, 0);
}

TEST(losing_the_focus_releases_everything) {
    press(KEY_LEFT);
    press(KEY_TAB);
    seats_add(&seats, 1, PAD);
    send(SIGNAL_PRESS, PAD, PAD_X);
    tilt(1, 0);
    assert_true(input(0).move < 0 && input(1).move > 0 && input(1).buttons == BUTTON_DASH);

    Devices devices = {0};
    Event lost = {.kind = EVENT_FOCUS_LOST};
    seats_handle(&seats, &bindings, devices_read(&devices, &lost));
    assert_true(input_equal(input(0), (Input){0}) && input_equal(input(1), (Input){0}));
    assert_false(seats_is_held(&seats, &bindings, INTENT_SCORES));
}

TEST(a_stick_walks_by_degrees_past_a_dead_zone) {
    seats_add(&seats, 0, PAD);
    assert_int_equal(tilt(0.15F, 0).move, 0);
    assert_int_equal(tilt(0.3F, 0).move, 1);
    assert_int_equal(tilt(-0.45F, 0).move, -2);
    assert_int_equal(tilt(0.71F, 0.7F).move, MOVE_FULL);
    assert_int_equal(tilt(0.71F, 0.7F).buttons, 0);
    assert_int_equal(tilt(0, 1).buttons, BUTTON_DOWN);
}

TEST(the_first_device_plays_and_the_next_asks_to_join) {
    tilt(0.3F, 0);
    assert_int_equal(seats.devices[0], NO_DEVICE);
    assert_false(send(SIGNAL_PRESS, OTHER_PAD, PAD_A).wants_seat);
    assert_int_equal(seats.devices[0], OTHER_PAD);
    assert_false(press(KEY_LEFT).wants_seat);
    assert_int_equal(input(0).move, 0);
    assert_true(press(KEY_SPACE).wants_seat);
    assert_true(send(SIGNAL_PRESS, PAD, PAD_START).wants_seat);
}

TEST(a_fifth_device_gets_no_seat) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) seats_add(&seats, seat, PAD + seat);
    assert_false(press(KEY_SPACE).wants_seat);
}

TEST(an_unplugged_pad_lets_go_and_another_takes_its_seat) {
    send(SIGNAL_PRESS, PAD, PAD_DPAD_LEFT);
    send(SIGNAL_UNPLUGGED, PAD, NO_CONTROL);
    assert_int_equal(input(0).move, 0);
    assert_int_equal(send(SIGNAL_PRESS, PAD, PAD_A).seat, 0);
    assert_true(input_equal(input(0), (Input){.buttons = BUTTON_JUMP}));
}

TEST(a_second_keyboard_player_takes_the_arrows) {
    seats_add(&seats, 1, DEVICE_SECOND_KEYS);
    press(KEY_A);
    press(KEY_RIGHT);
    assert_true(input(0).move == -MOVE_FULL && input(1).move == MOVE_FULL);
    assert_int_equal(bindings_first(&bindings, SCHEME_KEYS, INTENT_LEFT, true), KEY_A);
}

TEST(a_key_that_is_bound_anew_stops_doing_what_it_did) {
    bindings_assign(&bindings, SCHEME_KEYS, INTENT_DASH, 0, KEY_SPACE);
    press(KEY_SPACE);
    assert_int_equal(input(0).buttons, BUTTON_DASH);
}

TEST(escape_opens_the_menu_whatever_is_bound) {
    bindings_assign(&bindings, SCHEME_KEYS, INTENT_CHAT, 0, KEY_ESCAPE);
    assert_int_equal(press(KEY_ESCAPE).pressed, intent_bit(INTENT_MENU));
}

TEST(every_control_has_a_name_that_reads_back) {
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        Control end = scheme == SCHEME_PAD ? PAD_CONTROL_COUNT : KEY_COUNT;
        for (Control control = NO_CONTROL; control < end; control++) {
            Control read = end;
            assert_null(strpbrk(control_name(scheme, control).text, ",#;\"'"));
            assert_true(control_from_name(scheme, control_name(scheme, control).text, &read));
            assert_int_equal(read, control);
        }
    }
}

/* Ringout 1.0 took these names from SDL, and wrote them into settings. */
TEST(the_names_that_1_0_wrote_mean_the_same_keys) {
    for (Key key = KEY_A; key <= KEY_KP_PERIOD; key++) {
        if (key >= KEY_MINUS && key <= KEY_SLASH) continue; /* it had its own words for these */
        assert_string_equal(control_name(SCHEME_KEYS, key).text,
                            SDL_GetScancodeName((SDL_Scancode)key));
    }
}

#define FROM_THE_START(test) cmocka_unit_test_setup(test, start)

int main(void) {
    const struct CMUnitTest tests[] = {
        FROM_THE_START(keys_act_by_position_whatever_their_letter),
        FROM_THE_START(two_keys_for_one_thing_hold_until_both_are_up),
        FROM_THE_START(losing_the_focus_releases_everything),
        FROM_THE_START(a_stick_walks_by_degrees_past_a_dead_zone),
        FROM_THE_START(the_first_device_plays_and_the_next_asks_to_join),
        FROM_THE_START(a_fifth_device_gets_no_seat),
        FROM_THE_START(an_unplugged_pad_lets_go_and_another_takes_its_seat),
        FROM_THE_START(a_second_keyboard_player_takes_the_arrows),
        FROM_THE_START(a_key_that_is_bound_anew_stops_doing_what_it_did),
        FROM_THE_START(escape_opens_the_menu_whatever_is_bound),
        FROM_THE_START(the_names_that_1_0_wrote_mean_the_same_keys),
        FROM_THE_START(every_control_has_a_name_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
