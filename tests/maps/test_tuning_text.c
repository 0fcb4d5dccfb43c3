/* Tuning files, and the decimals that all three native formats use. */
#include "import/tuning_file.h"
#include "maps/decimal.h"
#include "maps/reading.h"
#include "maps/tuning_text.h"

#include <stdio.h>

static Tuning tuning;

static bool read_tuning(char *text, Error *error) {
    return tuning_text_read(&tuning, text, "f", error);
}

static void expect_tuning(const char *source, Tuning expected) {
    Error error;
    if (!tuning_load(&tuning, source, &error)) fail_msg("%s", error.text);
    assert_memory_equal(&tuning, &expected, sizeof expected);
}

static bool has_line(const char *manual, const TuningField *field) {
    Fixed scale = field->is_fixed ? 1 : FIXED_ONE;
    char start[64];
    snprintf(start, sizeof start, "\n| `%s` | ", field->name);
    const char *line = strstr(manual, start);
    char usual[20];
    char classic[20];
    Fixed value;
    return line && sscanf(line + strlen(start), "%19s | %19s", usual, classic) == 2 &&
           decimal_read(usual, field->default_value * scale, field->default_value * scale,
                        &value) &&
           decimal_read(classic, field->classic_value * scale, field->classic_value * scale,
                        &value);
}

TEST(a_file_of_version_1_keeps_its_meaning) {
    Tuning expected = tuning_classic();
    expected.tick_rate = 50;
    expected.tile_size = PX(16);
    expected.body_width = PX(14.5);
    expected.body_height = PX(24);
    expected.walk_accel = PX(0.25);
    expected.walk_speed = PX(3);
    expected.friction = 77;
    expected.stop_below = PX(0.125);
    expected.turn_cap = PX(2.5);
    expected.turn_snap = PX(0.375);
    expected.gravity = PX(0.75);
    expected.jump_speed = PX(11);
    expected.max_speed = PX(15);
    expected.head_nudge = PX(3.5);
    expected.ledge_step = PX(6);
    expected.coyote_ticks = 4;
    expected.jump_buffer_ticks = 3;
    expected.jump_cut = PX(0.625);
    expected.air_jumps = 2;
    expected.dash_speed = PX(7);
    expected.dash_windup_ticks = 1;
    expected.dash_ticks = 5;
    expected.backstep_speed = PX(4.5);
    expected.backstep_ticks = 7;
    expected.step_cooldown_ticks = 20;
    expected.separate_speed = PX(1.5);
    expected.stagger_ticks = 8;
    expected.stagger_growth_ticks = 9;
    expected.ice_grip = PX(0.5);
    expected.spring_speed = PX(13);
    expected.slime_speed = PX(1.25);
    expect_tuning(FIXTURES "version-1.tuning", expected);
}

TEST(a_preset_loads_by_name_and_an_unknown_one_says_what_there_is) {
    expect_tuning("default", tuning_default());
    expect_tuning("Classic", tuning_classic());
    Error error;
    assert_false(tuning_load(&tuning, "clasic", &error));
    assert_string_equal(error.text,
                        "clasic: no such tuning; use default, classic or a file's path");
}

TEST(overrides_start_from_the_default_and_the_last_one_wins) {
    char text[] = "set gravity 1\n\n  SET Walk-Speed\t+.5 # slow\nset gravity 2.";
    Error error;
    assert_true(read_tuning(text, &error));
    Tuning expected = tuning_default();
    expected.gravity = PX(2);
    expected.walk_speed = PX(0.5);
    assert_memory_equal(&tuning, &expected, sizeof expected);
}

TEST(a_bad_tuning_gets_one_message_with_file_line_and_cause) {
    static const Refusal REFUSALS[] = {
        {"version 2\n", "f:1: this file is version 2"},
        {"\ngravity 1\n", "f:2: unknown keyword 'gravity'; use version, tuning or set"},
        {"tuning modern\n", "f:1: unknown preset 'modern'; use default or classic"},
        {"set gravity 1\ntuning classic\n", "f:2: a preset would undo the 'set' lines above"},
        {"set gravty 1\n", "f:1: unknown tuning name 'gravty'; did you mean 'gravity'?"},
        {"set\n", "f:1: the tuning name is missing"},
        {"set gravity\n", "f:1: gravity must be a number from 0 to 128"},
        {"set gravity 0,5\n", "f:1: gravity must be a number from 0 to 128"},
        {"set gravity 1 2\n", "f:1: gravity must be a number from 0 to 128"},
        {"set air_jumps 1.5\n", "f:1: air_jumps must be a whole number from 0 to 255, not '1.5'"},
    };
    expect_refusals(REFUSALS, sizeof REFUSALS / sizeof *REFUSALS, read_tuning);
}

TEST(each_value_takes_both_ends_of_its_range_and_is_refused_by_name_beyond) {
    for (size_t i = 0; i < 4 * (size_t)TUNING_FIELD_COUNT; i++) {
        const TuningField *field = &TUNING_FIELDS[i / 4];
        int32_t value = (int32_t[]){field->min, field->max, field->min - 1, field->max + 1}[i % 4];
        char text[80];
        snprintf(text, sizeof text, "set %s %s", field->name,
                 decimal_of(field->is_fixed ? value : PX(value)).text);
        Error error;
        bool in_range = i % 4 < 2;
        assert_int_equal(read_tuning(text, &error), in_range);
        if (in_range)
            assert_int_equal(tuning_get(&tuning, field), value);
        else
            assert_contains(error.text, field->name);
    }
}

TEST(the_manual_gives_each_value_of_both_presets) {
    char *manual = fixture_text(TESTS_DIR "/../docs/rules.md");
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++)
        if (!has_line(manual, &TUNING_FIELDS[i]))
            fail_msg("docs/rules.md has other values for %s", TUNING_FIELDS[i].name);
    free(manual);
}

static Fixed read_decimal(const char *text) {
    Fixed value = 0;
    assert_true(decimal_read(text, INT32_MIN, INT32_MAX, &value));
    return value;
}

TEST(decimals_round_to_the_nearest_step_alike_on_both_sides_of_zero) {
    assert_int_equal(read_decimal("0.3"), 77);
    assert_int_equal(read_decimal("-0.3"), -77);
    assert_int_equal(read_decimal("0.001953124999999999999"), 0);
    assert_int_equal(read_decimal("0.001953125"), 1);
    assert_int_equal(read_decimal("-0.001953125"), -1);
    static const char *const BAD[] = {"",    "-",     ".",   "1e3",
                                      "0x1", "1.2.3", "nan", "99999999999999999999"};
    Fixed value;
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        assert_false(decimal_read(BAD[i], INT32_MIN, INT32_MAX, &value));
}

TEST(decimals_print_exactly) {
    assert_string_equal(decimal_of(-1).text, "-0.00390625");
    assert_string_equal(decimal_of(PX(20)).text, "20");
    assert_string_equal(decimal_of(INT32_MIN + 1).text, "-8388607.99609375");
    for (Fixed value = PX(-2); value <= PX(2); value++)
        assert_int_equal(read_decimal(decimal_of(value).text), value);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_version_1_keeps_its_meaning),
        cmocka_unit_test(a_preset_loads_by_name_and_an_unknown_one_says_what_there_is),
        cmocka_unit_test(overrides_start_from_the_default_and_the_last_one_wins),
        cmocka_unit_test(a_bad_tuning_gets_one_message_with_file_line_and_cause),
        cmocka_unit_test(each_value_takes_both_ends_of_its_range_and_is_refused_by_name_beyond),
        cmocka_unit_test(the_manual_gives_each_value_of_both_presets),
        cmocka_unit_test(decimals_round_to_the_nearest_step_alike_on_both_sides_of_zero),
        cmocka_unit_test(decimals_print_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
