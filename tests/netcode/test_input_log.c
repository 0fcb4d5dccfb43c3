#include "netcode/input_log.h"
#include "support/check.h"

static InputLog sent;
static Controls controls[MAX_SEATS];

/* Taps dash in tick 130, goes back to `rewound_to` from 140, and counts the dashes after that. */
static int dashes_after_rewind(Tick rewound_to) {
    input_log_start(&sent, 100);
    for (Tick tick = 101; tick <= 140; tick++) {
        if (tick == 130) controls_set(&controls[0], (Input){.buttons = BUTTON_DASH});
        controls_set(&controls[0], (Input){0});
        input_log_extend(&sent, tick, controls, 0, 0);
    }
    input_log_rewind(&sent, rewound_to, controls);
    int dashes = 0;
    for (Tick tick = rewound_to + 1; tick <= 150; tick++) {
        input_log_extend(&sent, tick, controls, 0, 0);
        dashes += input_log_input(&sent, tick, 0).buttons == BUTTON_DASH;
    }
    return dashes;
}

/* A server that stalls, as one's own does while the first frame is drawn, makes the clock jump. */
TEST(a_tap_in_a_tick_that_is_taken_back_is_sent_again) {
    assert_int_equal(dashes_after_rewind(110), 1);
    assert_int_equal(dashes_after_rewind(129), 1);
}

TEST(a_tap_before_those_ticks_is_not) {
    assert_int_equal(dashes_after_rewind(130), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_in_a_tick_that_is_taken_back_is_sent_again),
        cmocka_unit_test(a_tap_before_those_ticks_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
