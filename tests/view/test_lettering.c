#include "platform/sdl/glyphs_sdl.h"
#include "support/check.h"
#include "view/draw/painter.h"
#include "view/draw/theme.h"
#include "view/easel.h"

static const Color BLACK = HEX_RGB(0x000000);
static const TextStyle PLAIN = {TEXT_BODY, HEX_RGB(0xFFFFFF), ALIGN_LEFT, false};
static const Rect LINE = {20, 20, 900, 40};

static Easel easel;

static int open_easel(void **state __attribute__((unused))) {
    easel = easel_open(960, 720);
    return 0;
}

static int close_easel(void **state __attribute__((unused))) {
    easel_close(&easel);
    return 0;
}

static uint64_t picture_in(Rect box, const char *text) {
    easel_clear(&easel, BLACK);
    paint_text(easel.painter, box, text, PLAIN);
    return easel_hash(&easel, (Rect){0, 0, 960, 80});
}

static uint64_t picture_of(const char *text) {
    return picture_in(LINE, text);
}

static int32_t ink_outside(Rect box) {
    return easel_count_other(&easel, painter_canvas(easel.painter), BLACK) -
           easel_count_other(&easel, rect_inset(box, -1), BLACK);
}

static int32_t face_for(uint32_t character) {
    Error error;
    Glyphs *glyphs = glyphs_create(&error);
    require(glyphs);
    int32_t face = glyphs_face_for(glyphs, character);
    glyphs_destroy(glyphs);
    return face;
}

TEST(cyrillic_letters_have_shapes_of_their_own) {
    assert_int_not_equal(face_for(0x416), FACE_MISSING);
    assert_int_not_equal(picture_of("Ж"), picture_of("Я"));
    assert_int_not_equal(picture_of("Ж"), picture_of("?"));
}

TEST(japanese_comes_from_a_system_font) {
    if (face_for(0x3055) <= FACE_BUILT_IN)
        fail_msg("no installed font has kana (on Debian: fonts-droid-fallback)");
    assert_int_not_equal(picture_of("さ"), picture_of("く"));
    assert_int_not_equal(picture_of("力"), picture_of("?"));
    float parts = lettering_width(easel.painter, "Ann", TEXT_BODY) +
                  lettering_width(easel.painter, "さくら", TEXT_BODY);
    assert_between(lettering_width(easel.painter, "Annさくら", TEXT_BODY), parts - 1, parts + 1);
}

TEST(a_character_that_no_font_has_is_a_question_mark) {
    assert_int_equal(picture_of("a\xF4\x8F\xBF\xBD"), picture_of("a?"));
}

TEST(bytes_that_are_not_utf8_each_show_as_a_replacement) {
    assert_int_equal(picture_of("a\xFFz"), picture_of("a\uFFFDz"));
    assert_int_equal(picture_of("overlong \xC0\x8A"), picture_of("overlong \uFFFD\uFFFD"));
    assert_int_equal(picture_of("cut \xE3\x81"), picture_of("cut \uFFFD\uFFFD"));
    assert_int_equal(picture_of("\xED\xA0\x80"), picture_of("\uFFFD\uFFFD\uFFFD"));
    assert_int_equal(picture_of("one\nline\t."), picture_of("one line ."));
    assert_int_equal(picture_of(NULL), picture_of(""));
}

TEST(a_line_that_is_too_wide_ends_in_an_ellipsis) {
    const char *const texts[][2] = {{"Shove them all off", "Shove…"},
                                    {"さくらさくらさくら", "さくら…"}};
    for (size_t i = 0; i < 2; i++) {
        Rect box = {20, 20, lettering_width(easel.painter, texts[i][1], TEXT_BODY) + 2, 40};
        assert_int_equal(picture_of(texts[i][1]), picture_in(box, texts[i][0]));
    }
}

TEST(a_line_fits_a_box_of_its_own_width) {
    const char *text = "Exactly this wide";
    Rect box = {20, 20, lettering_width(easel.painter, text, TEXT_BODY), 40};
    assert_int_equal(picture_in(box, text), picture_of(text));
}

TEST(the_dots_of_an_address_get_room) {
    float tight = lettering_width(easel.painter, ".1010", TEXT_HEADING);
    assert_between(lettering_width(easel.painter, "10.10", TEXT_HEADING) - tight, 4, 9);
}

TEST(text_never_leaves_its_box) {
    static char endless[100001];
    memset(endless, 'W', sizeof endless - 1);
    for (int width = 0; width < 200; width += 23) {
        Rect box = {100, 100, (float)width, 90};
        easel_clear(&easel, BLACK);
        paint_text(easel.painter, box, endless, PLAIN);
        if (width > 2 * TEXT_BODY) paint_paragraph(easel.painter, box, endless, PLAIN);
        assert_int_equal(ink_outside(box), 0);
    }
}

TEST(a_paragraph_breaks_at_spaces_and_newlines) {
    float width = lettering_width(easel.painter, "push push", TEXT_BODY) + 4;
    float step = lettering_line_height(TEXT_BODY);
    const char *text = "push push push\npush";
    assert_between(lettering_paragraph_height(easel.painter, text, width, TEXT_BODY), 3 * step,
                   3 * step);
    easel_clear(&easel, BLACK);
    Rect box = {20, 20, width, 200};
    assert_between(paint_paragraph(easel.painter, box, text, PLAIN), 3 * step, 3 * step);
    assert_int_equal(ink_outside((Rect){20, 20, width, 3 * step}), 0);
    assert_true(easel_count_other(&easel, (Rect){20, 20 + 2 * step, width, step}, BLACK) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cyrillic_letters_have_shapes_of_their_own),
        cmocka_unit_test(japanese_comes_from_a_system_font),
        cmocka_unit_test(a_character_that_no_font_has_is_a_question_mark),
        cmocka_unit_test(bytes_that_are_not_utf8_each_show_as_a_replacement),
        cmocka_unit_test(a_line_that_is_too_wide_ends_in_an_ellipsis),
        cmocka_unit_test(a_line_fits_a_box_of_its_own_width),
        cmocka_unit_test(the_dots_of_an_address_get_room),
        cmocka_unit_test(text_never_leaves_its_box),
        cmocka_unit_test(a_paragraph_breaks_at_spaces_and_newlines),
    };
    return cmocka_run_group_tests(tests, open_easel, close_easel);
}
