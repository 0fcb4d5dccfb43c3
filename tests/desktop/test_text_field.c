#include "support/check.h"
#include "ui/text_field.h"

#include <SDL.h>

static bool press(TextField *field, Key key, unsigned held) {
    Event event = {.kind = EVENT_KEY_DOWN, .key = {.meaning = key, .modifiers = held}};
    return text_field_handle(field, &event);
}

TEST(erasing_takes_a_whole_character) {
    TextField field = text_field_create("aя日e\xCC\x81👩\xE2\x80\x8D🚀", 64);
    const char *const left[] = {"aя日e\xCC\x81", "aя日", "aя", "a", "", ""};
    for (size_t i = 0; i < sizeof left / sizeof *left; i++) {
        press(&field, KEY_BACKSPACE, 0);
        assert_string_equal(field.text, left[i]);
    }
}

TEST(a_full_field_cuts_between_characters) {
    TextField field = text_field_create("日本語", 9);
    assert_string_equal(field.text, "日本");
    text_field_insert(&field, "abc");
    assert_string_equal(field.text, "日本ab");
}

TEST(controls_and_invalid_bytes_are_left_out) {
    assert_string_equal(text_field_create("a\r\n\tb\xC0\x8A\xFF!", 64).text, "ab!");
}

TEST(typing_replaces_the_selection) {
    TextField field = text_field_create("one two три", 64);
    press(&field, KEY_LEFT, MODIFIER_COMMAND);
    press(&field, KEY_LEFT, 0);
    press(&field, KEY_LEFT, MODIFIER_COMMAND | MODIFIER_SHIFT);
    text_field_insert(&field, "2");
    press(&field, KEY_HOME, 0);
    press(&field, KEY_DELETE, 0);
    assert_string_equal(field.text, "ne 2 три");
}

TEST(an_input_method_keeps_every_key_but_escape) {
    TextField field = text_field_create("a", 64);
    text_field_handle(&field, &(Event){.kind = EVENT_TEXT_COMPOSING, .text = "にほ"});
    assert_string_equal(field.composing, "にほ");
    assert_true(press(&field, KEY_RETURN, 0) && press(&field, KEY_BACKSPACE, 0));
    assert_false(press(&field, KEY_ESCAPE, 0));

    text_field_handle(&field, &(Event){.kind = EVENT_TEXT_TYPED, .text = "日本"});
    assert_string_equal(field.text, "a日本");
    assert_false(press(&field, KEY_RETURN, 0));
}

TEST(the_clipboard_pastes_but_never_gets_a_secret) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    TextField open = text_field_create("192.0.2.7", 64), secret = text_field_create("hidden", 64);
    secret.secret = true;
    press(&open, KEY_A, MODIFIER_COMMAND);
    press(&open, KEY_X, MODIFIER_COMMAND);
    assert_string_equal(open.text, "");
    press(&secret, KEY_A, MODIFIER_COMMAND);
    press(&secret, KEY_C, MODIFIER_COMMAND);
    press(&open, KEY_V, MODIFIER_COMMAND);
    assert_string_equal(open.text, "192.0.2.7");
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(erasing_takes_a_whole_character),
        cmocka_unit_test(a_full_field_cuts_between_characters),
        cmocka_unit_test(controls_and_invalid_bytes_are_left_out),
        cmocka_unit_test(typing_replaces_the_selection),
        cmocka_unit_test(an_input_method_keeps_every_key_but_escape),
        cmocka_unit_test(the_clipboard_pastes_but_never_gets_a_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
