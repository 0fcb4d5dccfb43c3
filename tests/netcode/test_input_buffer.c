#include "host/input_buffer.h"
#include "sim/rng.h"
#include "support/check.h"

static const Input NOTHING, RIGHT = {.move = MOVE_FULL}, JUMP = {.buttons = BUTTON_JUMP};

static InputBuffer buffer_after(Tick played) {
    InputBuffer buffer;
    input_buffer_reset(&buffer, played);
    return buffer;
}

#define assert_plays(buffer, input) assert_true(input_equal(input_buffer_play(buffer), input))

TEST(inputs_wait_for_their_ticks_across_the_wrap) {
    InputBuffer buffer = buffer_after(UINT32_MAX - 1);
    input_buffer_put(&buffer, UINT32_MAX, RIGHT);
    input_buffer_put(&buffer, 0, JUMP);
    input_buffer_put(&buffer, 1, NOTHING);
    input_buffer_put(&buffer, 0, RIGHT); /* the first input for a tick is kept */
    assert_plays(&buffer, RIGHT);
    assert_plays(&buffer, JUMP);
    assert_plays(&buffer, NOTHING);
}

TEST(a_missing_input_repeats_the_last_and_a_long_silence_lets_go) {
    InputBuffer buffer = buffer_after(0);
    input_buffer_put(&buffer, 1, RIGHT);
    for (int i = 0; i <= INPUT_MAX_LATE_TICKS; i++) assert_plays(&buffer, RIGHT);
    assert_plays(&buffer, NOTHING);
}

TEST(taps_that_come_late_act_once_each) {
    InputBuffer buffer = buffer_after(0);
    for (int i = 0; i < 5; i++) assert_plays(&buffer, NOTHING);
    const Input late[] = {JUMP, NOTHING, JUMP, RIGHT, NOTHING};
    for (Tick tick = 1; tick <= 5; tick++) input_buffer_put(&buffer, tick, late[tick - 1]);
    assert_plays(&buffer, ((Input){MOVE_FULL, BUTTON_JUMP}));
    assert_plays(&buffer, NOTHING);
    assert_plays(&buffer, JUMP);
    for (int i = 0; i < 5; i++) assert_plays(&buffer, NOTHING);
}

TEST(inputs_far_ahead_are_dropped_and_those_ahead_can_be_taken_back) {
    InputBuffer buffer = buffer_after(0);
    Upcoming upcoming;
    input_buffer_put(&buffer, INPUT_MAX_LEAD_TICKS + 1, RIGHT);
    input_buffer_peek(&buffer, &upcoming);
    assert_int_equal(upcoming.count, 0);
    input_buffer_put(&buffer, 2, RIGHT);
    input_buffer_peek(&buffer, &upcoming);
    assert_int_equal(upcoming.count, 2);
    assert_true(input_equal(upcoming.inputs[1], RIGHT));

    input_buffer_take_back(&buffer);
    input_buffer_put(&buffer, 1, JUMP);
    assert_plays(&buffer, JUMP);
    assert_plays(&buffer, JUMP);
}

TEST(after_a_rewind_earlier_inputs_stand_and_a_late_press_acts) {
    InputBuffer buffer = buffer_after(0);
    for (Tick tick = 1; tick <= 50; tick++)
        input_buffer_put(&buffer, tick, tick == 2 ? RIGHT : NOTHING);
    input_buffer_rewind(&buffer, 40);
    assert_plays(&buffer, NOTHING);
    assert_plays(&buffer, RIGHT);
    for (Tick tick = 3; tick <= 10; tick++) assert_plays(&buffer, NOTHING);

    input_buffer_rewind(&buffer, 7);
    input_buffer_put(&buffer, 8, JUMP);
    input_buffer_put(&buffer, 9, NOTHING);
    assert_plays(&buffer, JUMP);
    assert_plays(&buffer, NOTHING);
}

TEST(every_press_acts_once_however_its_inputs_are_bunched) {
    enum { TICKS = 20000, MAX_DELAY = 12 };
    Rng rng = {7};
    InputBuffer buffer = buffer_after(0);
    Input played = NOTHING;
    int32_t pressed = 0, acted = 0;
    Tick delivered = 0;
    for (Tick tick = 1; tick < TICKS + 100; tick++) {
        Tick reach = tick_add(tick, rng_between(&rng, -MAX_DELAY, 3));
        while (tick_diff(reach, delivered) > 0) {
            bool press = ++delivered < TICKS && delivered % 6 == 0 && rng_one_in(&rng, 2);
            pressed += press;
            input_buffer_put(&buffer, delivered, press ? JUMP : NOTHING);
        }
        Input input = input_buffer_play(&buffer);
        acted += input.buttons && !played.buttons;
        played = input;
    }
    assert_true(pressed > 1000);
    assert_int_equal(acted, pressed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_wait_for_their_ticks_across_the_wrap),
        cmocka_unit_test(a_missing_input_repeats_the_last_and_a_long_silence_lets_go),
        cmocka_unit_test(taps_that_come_late_act_once_each),
        cmocka_unit_test(inputs_far_ahead_are_dropped_and_those_ahead_can_be_taken_back),
        cmocka_unit_test(after_a_rewind_earlier_inputs_stand_and_a_late_press_acts),
        cmocka_unit_test(every_press_acts_once_however_its_inputs_are_bunched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
