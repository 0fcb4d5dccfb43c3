#include "support/check.h"
#include "ui/text_field.h"

static bool press(TextField *field, SDL_Keycode key, SDL_Keymod held) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = (Uint16)held}}};
    return text_field_handle(field, &event);
}

TEST(erasing_takes_a_whole_character) {
    TextField field = text_field_create("aя日e\xCC\x81👩\xE2\x80\x8D🚀", 64);
    const char *const left[] = {"aя日e\xCC\x81", "aя日", "aя", "a", "", ""};
    for (size_t i = 0; i < SDL_arraysize(left); i++) {
        press(&field, SDLK_BACKSPACE, KMOD_NONE);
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
    press(&field, SDLK_LEFT, KMOD_LCTRL);
    press(&field, SDLK_LEFT, KMOD_NONE);
    press(&field, SDLK_LEFT, KMOD_LCTRL | KMOD_LSHIFT);
    text_field_insert(&field, "2");
    press(&field, SDLK_HOME, KMOD_NONE);
    press(&field, SDLK_DELETE, KMOD_NONE);
    assert_string_equal(field.text, "ne 2 три");
}

TEST(an_input_method_keeps_every_key_but_escape) {
    TextField field = text_field_create("a", 64);
    text_field_handle(&field, &(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "にほ"}});
    assert_string_equal(field.composing, "にほ");
    assert_true(press(&field, SDLK_RETURN, KMOD_NONE) && press(&field, SDLK_BACKSPACE, KMOD_NONE));
    assert_false(press(&field, SDLK_ESCAPE, KMOD_NONE));

    text_field_handle(&field, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "日本"}});
    assert_string_equal(field.text, "a日本");
    assert_false(press(&field, SDLK_RETURN, KMOD_NONE));
}

TEST(the_clipboard_pastes_but_never_gets_a_secret) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    TextField open = text_field_create("192.0.2.7", 64), secret = text_field_create("hidden", 64);
    secret.secret = true;
    press(&open, SDLK_a, KMOD_LCTRL);
    press(&open, SDLK_x, KMOD_LCTRL);
    assert_string_equal(open.text, "");
    press(&secret, SDLK_a, KMOD_LCTRL);
    press(&secret, SDLK_c, KMOD_LCTRL);
    press(&open, SDLK_v, KMOD_LCTRL);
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
