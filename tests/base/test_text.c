#include "base/text.h"
#include "base/utf8.h"
#include "support/check.h"

#include <stdio.h>

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

static void expect_decoded(const uint8_t *bytes, size_t size, const char *expected) {
    Error error;
    char *text = text_decode(bytes, size, "f", &error);
    require(text);
    assert_string_equal(text, expected);
    free(text);
}

static void expect_not_text(const uint8_t *bytes, size_t size, const char *place) {
    Error error;
    assert_null(text_decode(bytes, size, "f", &error));
    assert_contains(error.text, place);
    assert_contains(error.text, "save the file as UTF-8");
}

static void expect_cleaned(const char *raw, size_t capacity, const char *expected) {
    char clean[128];
    utf8_clean(clean, capacity, raw);
    assert_string_equal(clean, expected);
    utf8_clean(clean, capacity, clean);
    assert_string_equal(clean, expected);
}

TEST(every_encoding_and_line_end_reads_alike) {
    const char *plain = "a\né😀\n";
    expect_decoded(BYTES("a\né😀\n"), plain);
    expect_decoded(BYTES("\uFEFFa\r\né😀\r\n"), plain);
    expect_decoded(BYTES("a\r\uFEFFé😀\r"), plain);
    expect_decoded(BYTES("\xFF\xFE\x61\0\r\0\n\0\xE9\0\x3D\xD8\0\xDE\n\0"), plain);
    expect_decoded(BYTES("\xFE\xFF\0a\0\n\0\xE9\xD8\x3D\xDE\0\0\n"), plain);
    expect_decoded(BYTES("a\0\n\0\xE9\0\x3D\xD8\0\xDE\n\0"), plain);
    expect_decoded(BYTES("\0a\0\n\0\xE9\xD8\x3D\xDE\0\0\n"), plain);
    expect_decoded(BYTES("\xFF\xFE\xAC\x20\xAC\x20\xAC\x20"), "€€€");
    expect_decoded(BYTES("\r\n\r\n\n\r"), "\n\n\n\n");
    expect_decoded(NULL, 0, "");
}

TEST(bytes_that_are_not_text_are_refused_at_their_line) {
    expect_not_text(BYTES("ok\r\ncaf\xE9\n"), "f:2:");
    expect_not_text(BYTES("ok\n\n\0"), "f:3:");
    expect_not_text(BYTES("\xC0\x8A"), "f:1:");
    expect_not_text(BYTES("\xED\xA0\x80"), "f:1:");
    expect_not_text(BYTES("\xFF\xFE\n\0\x3D\xD8x\0"), "f:2:");
    expect_not_text(BYTES("\xFF\xFE\0\xDC\0\xDC"), "f:1:");
    expect_not_text(BYTES("\xFF\xFEx\0y"), "f:1:");
}

TEST(lines_are_trimmed_and_numbered) {
    char text[] = "\n  one \t\n\u00A0\n two  words\u00A0à";
    TextLines lines = {.rest = text};
    assert_string_equal(text_next_line(&lines), "one");
    assert_int_equal(lines.number, 2);
    char *rest = text_next_line(&lines);
    assert_int_equal(lines.number, 4);
    assert_null(text_next_line(&lines));
    assert_string_equal(text_next_word(&rest), "two");
    assert_string_equal(rest, "words\u00A0à");
    assert_string_equal(text_next_word(&rest), "words");
    assert_string_equal(text_next_word(&rest), "à");
    assert_null(text_next_word(&rest));
}

TEST(keywords_ignore_case_and_underscores) {
    assert_true(text_is_keyword("Max_Players", "max-players"));
    assert_true(text_is_keyword("walk-speed", "walk_speed"));
    assert_false(text_is_keyword("max", "max-players"));
    assert_false(text_is_keyword("maps", "map"));
}

TEST(only_whole_numbers_in_range_are_accepted) {
    int64_t value = 0;
    assert_true(text_to_int("-9223372036854775808", INT64_MIN, 0, &value) && value == INT64_MIN);
    assert_true(text_to_int("+010", 10, 10, &value) && value == 10);
    const char *bad[] = {"", "-", " 1", "1 ", "1.0", "0x1", "1e1", "-1", "99999999999999999999"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(text_to_int(bad[i], 0, INT64_MAX, &value));
    assert_false(text_to_int("11", 0, 10, &value));
    assert_int_equal(value, 10);
}

TEST(a_misspelling_finds_its_name) {
    const char *names[] = {"map", "mode", "max-players", "port"};
    assert_string_equal(text_nearest("prot", names, 4), "port");
    assert_string_equal(text_nearest("MAXPLAYER", names, 4), "max-players");
    assert_string_equal(text_nearest("mod", names, 4), "mode");
    assert_null(text_nearest("colour", names, 4));
    assert_null(text_nearest("", names, 4));
}

TEST(a_copy_is_cut_between_characters) {
    char to[5];
    text_copy(to, sizeof to, "ab€");
    assert_string_equal(to, "ab");
    text_copy(to, sizeof to, "a€b");
    assert_string_equal(to, "a€");
}

TEST(names_in_real_scripts_are_kept) {
    const char *names[] = {"Zoë 7", "Дима", "한글", "नमस्ते", "မြို့", "שָּׁלוֹם", "น้ำ", "🇳🇴 😀"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        expect_cleaned(names[i], 128, names[i]);
}

TEST(invalid_bytes_are_dropped) {
    expect_cleaned("x\xC0\x8Ay\xE0\x80\x8Az", 128, "xyz");
    expect_cleaned("x\xED\xA0\x80y\xF4\x90\x80\x80z\xE2\x82", 128, "xyz");
    expect_cleaned("x\xE2\x01\x80\xAEy", 128, "xy");
}

TEST(invisible_characters_are_dropped) {
    const char *invisible[] = {
        "\x1B",   "\x7F",   "\xC2\x9B",   "\u00AD",     "\u034F",     "\u061C",    "\u115F",
        "\u1160", "\u17B4", "\u180E",     "\u200B",     "\u200D",     "\u200F",    "\u2060",
        "\u2800", "\u3164", "\uFE0F",     "\uFEFF",     "\uFFA0",     "\uFFFC",    "\uFFFF",
        "\uE000", "\u2065", "\U0001D159", "\U000E0041", "\U000E0100", "\U0010FFFF"};
    for (size_t i = 0; i < sizeof invisible / sizeof *invisible; i++) {
        char raw[32];
        snprintf(raw, sizeof raw, "%sx%sy", invisible[i], invisible[i]);
        expect_cleaned(raw, 128, "xy");
    }
    expect_cleaned("\xE2\x80\xAExy\xE2\x80\xAC\xE2\x81\xA6z\xE2\x81\xA9", 128, "xyz");
}

TEST(spaces_become_single_and_inner) {
    expect_cleaned(" \u3000x\r\n\ty\u00A0\u200B\u2003z\u2028 ", 128, "x y z");
    expect_cleaned(" \u3164 \u2800 ", 128, "");
}

TEST(marks_need_a_letter_and_cannot_pile_up) {
    expect_cleaned("\u0301x \u0301y", 128, "x y");
    expect_cleaned("x\u0301\u0301\u200B\u0301", 128, "x\u0301");
    expect_cleaned("x\u0300\u0301\u0302\u0303\u0304\u0305y\u0300", 128,
                   "x\u0300\u0301\u0302\u0303y\u0300");
}

TEST(a_cut_leaves_whole_letters_and_no_last_space) {
    expect_cleaned("ab€", 5, "ab");
    expect_cleaned("abe\u0301", 5, "ab");
    expect_cleaned("abc d", 5, "abc");
    expect_cleaned("ab e\u0301", 6, "ab");
    expect_cleaned("🇳🇴🇸🇪", 13, "🇳🇴");
    expect_cleaned("a", 1, "");
}

TEST(names_match_across_case_and_compatibility_forms) {
    assert_true(utf8_same_name("Straße", "STRASSE"));
    assert_true(utf8_same_name("Zoe\u0308", "ＺＯË"));
    assert_false(utf8_same_name("Zoe", "Zoë"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_end_reads_alike),
        cmocka_unit_test(bytes_that_are_not_text_are_refused_at_their_line),
        cmocka_unit_test(lines_are_trimmed_and_numbered),
        cmocka_unit_test(keywords_ignore_case_and_underscores),
        cmocka_unit_test(only_whole_numbers_in_range_are_accepted),
        cmocka_unit_test(a_misspelling_finds_its_name),
        cmocka_unit_test(a_copy_is_cut_between_characters),
        cmocka_unit_test(names_in_real_scripts_are_kept),
        cmocka_unit_test(invalid_bytes_are_dropped),
        cmocka_unit_test(invisible_characters_are_dropped),
        cmocka_unit_test(spaces_become_single_and_inner),
        cmocka_unit_test(marks_need_a_letter_and_cannot_pile_up),
        cmocka_unit_test(a_cut_leaves_whole_letters_and_no_last_space),
        cmocka_unit_test(names_match_across_case_and_compatibility_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
