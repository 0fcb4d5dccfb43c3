#include "app/store/settings.h"
#include "base/text.h"
#include "desktop/scratch.h"
#include "game/modes/modes.h"
#include "support/check.h"

#define FILE_NAME "settings.txt"

static Settings settings;
static KeyFile file;
static Error error;

static bool load(void) {
    key_file_free(&file);
    settings = settings_default();
    file = key_file_create(&SETTINGS_FORMAT, &settings, scratch_path("").text);
    return key_file_load(&file, &error);
}

static void save(void) {
    assert_true(key_file_save(&file, &error));
}

TEST(the_first_version_reads) {
    scratch_copy_fixture("settings-1.txt", FILE_NAME);
    assert_true(load());
    assert_string_equal(settings.names[0], "Зоя #1");
    assert_string_equal(settings.names[3], "Four");
    assert_true(settings.volume == 35 && settings.frame_cap == 144 && settings.host_port == 7425);
    assert_true(settings.window_width == 1600 && settings.window_height == 900);
    assert_true(settings.fullscreen && !settings.shake && !settings.rumble && !settings.hints &&
                !settings.record);
    assert_true(settings.match.mode == MODE_HILL && settings.match.teams &&
                settings.match.bots == 7 && settings.match.bot_level == BOT_HARD);
    assert_string_equal(settings.match.map, "ice");
    assert_string_equal(settings.recent[1], "192.0.2.7:7421");
    const Control dash[] = {KEY_LSHIFT, NO_CONTROL, KEY_COMMA};
    assert_memory_equal(settings.bindings.controls[SCHEME_KEYS][INTENT_DASH], dash, sizeof dash);
    assert_int_equal(settings.bindings.controls[SCHEME_KEYS][INTENT_BACKSTEP][1], 135);
    assert_int_equal(settings.bindings.controls[SCHEME_PAD][INTENT_JUMP][0], PAD_B);
    assert_int_equal(settings.bindings.controls[SCHEME_REPLAY_KEYS][INTENT_PAUSE][0], KEY_P);
    assert_null(file.foreign_lines.text);
}

TEST(awkward_names_come_back_as_they_were) {
    const char *const names[] = {"", "a # b", "say \"hi\"", "\"", "x\" ; y", "a = b", "'q'"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_true(load());
        text_copy(settings.names[0], PLAYER_NAME_SIZE, names[i]);
        save();
        assert_true(load());
        assert_string_equal(settings.names[0], names[i]);
    }
}

TEST(a_file_typed_by_hand_reads) {
    scratch_write(FILE_NAME, "\xEF\xBB\xBFVolume=20 # quiet\r\n\r\n  bot_level = HARD \r\n"
                             "name = Player #1\r\nKEY-JUMP = left ctrl");
    assert_true(load());
    assert_true(settings.volume == 20 && settings.match.bot_level == BOT_HARD);
    assert_string_equal(settings.names[0], "Player #1");
    assert_int_equal(settings.bindings.controls[SCHEME_KEYS][INTENT_JUMP][0], KEY_LCTRL);
}

TEST(unknown_keys_and_comments_are_kept_once) {
    scratch_write(FILE_NAME, "# mine\nhat = \"top\"\nvolume = 20\n");
    for (int i = 0; i < 2; i++) {
        assert_true(load());
        save();
    }
    const char *kept = strstr(scratch_read(FILE_NAME), "# mine");
    assert_string_equal(kept, "# mine\nhat = \"top\"\n");
}

TEST(a_damaged_file_is_set_aside_and_its_good_lines_kept) {
    const char *damaged = "volume = 20\nbots = many\nshake = false\n";
    scratch_write(FILE_NAME ".damaged-1", "earlier");
    scratch_write(FILE_NAME, damaged);
    assert_false(load());
    assert_contains(error.text, "settings.txt:2: bots: ");
    assert_contains(error.text, scratch_path(FILE_NAME ".damaged-2").text);
    assert_string_equal(scratch_read(FILE_NAME ".damaged-1"), "earlier");
    assert_string_equal(scratch_read(FILE_NAME ".damaged-2"), damaged);

    assert_true(load());
    assert_true(settings.volume == 20 && !settings.shake);
    assert_int_equal(settings.match.bots, settings_default().match.bots);
}

TEST(a_line_in_another_encoding_costs_only_that_line) {
    scratch_write(FILE_NAME, "volume = 20\r\nname = Jos\xE9\r\nshake = false\r\nhat = top");
    assert_false(load());
    assert_contains(error.text, "settings.txt:2: ");
    assert_true(load());
    assert_true(settings.volume == 20 && !settings.shake);
    assert_string_equal(file.foreign_lines.text, "hat = top\n");

    scratch_write(FILE_NAME, "name = Jos\xE9\nversion = 2\n");
    assert_false(load());
    assert_contains(error.text, "settings.txt:2: it was written by a later release");
}

TEST(each_kind_of_damage_is_named) {
    const char *const cases[][2] = {
        {"volume 20", "key = value"},           {"volume = 101", "volume"},
        {"version = one", "version"},           {"key-jump = Hyper", "\"Hyper\""},
        {"key-jump = A, B, C, D", "at most 3"}, {"name = \xFF\xFE\xFD", "UTF-8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch_write(FILE_NAME, cases[i][0]);
        assert_false(load());
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(a_later_version_is_left_alone) {
    const char *later = "version = 2\nvolume = loud\n";
    scratch_write(FILE_NAME, later);
    assert_false(load());
    assert_contains(error.text, "later release");
    save();
    assert_string_equal(scratch_read(FILE_NAME), later);
}

TEST(a_save_that_fails_says_so) {
    key_file_free(&file);
    file = key_file_create(&SETTINGS_FORMAT, &settings, scratch_path("missing/").text);
    assert_false(key_file_save(&file, &error));
    assert_contains(error.text, "missing/");
}

TEST(recent_servers_are_newest_first_and_each_once) {
    settings = settings_default();
    for (int port = 1; port <= MAX_RECENT + 1; port++)
        settings_add_recent(&settings, &(Endpoint){"host", (uint16_t)port, ""}, "Old");
    settings_add_recent(&settings, &(Endpoint){"HOST", 4, "OTTER4729"}, "Club");
    settings_add_recent(&settings, &(Endpoint){"usual", DEFAULT_PORT, ""}, "");
    const char *const expected[] = {"usual", "HOST:4", "host:7", "host:6", "host:5", "host:3"};
    for (int i = 0; i < MAX_RECENT; i++) assert_string_equal(settings.recent[i], expected[i]);
    assert_string_equal(settings_recent_name(&settings, 0), "");
    assert_string_equal(settings_recent_name(&settings, 1), "Club");
    assert_string_equal(settings_recent_name(&settings, 5), "Old");
}

TEST(a_name_stays_with_its_server_when_the_list_is_reordered) {
    scratch_write(FILE_NAME, "recent-1 = a\nrecent-2 = ab\nserver-name-1 = \"ab Game night\"\n");
    assert_true(load());
    assert_string_equal(settings_recent_name(&settings, 0), "");
    assert_string_equal(settings_recent_name(&settings, 1), "Game night");
}

TEST(a_new_binding_gives_way_to_one_from_an_older_file) {
    scratch_write(FILE_NAME, "key-dash = R\n");
    for (int i = 0; i < 2; i++) {
        assert_true(load());
        assert_int_equal(settings.bindings.controls[SCHEME_KEYS][INTENT_DASH][0], KEY_R);
        assert_int_equal(settings.bindings.controls[SCHEME_KEYS][INTENT_READY][0], NO_CONTROL);
        save();
    }
}

TEST(the_choices_are_named_as_the_game_names_them) {
    for (BotLevel level = 0; level < BOT_LEVEL_COUNT; level++)
        assert_string_equal(BOT_LEVEL_CHOICES[level], bot_level_name(level));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_first_version_reads),
        IN_SCRATCH(awkward_names_come_back_as_they_were),
        IN_SCRATCH(a_file_typed_by_hand_reads),
        IN_SCRATCH(unknown_keys_and_comments_are_kept_once),
        IN_SCRATCH(a_damaged_file_is_set_aside_and_its_good_lines_kept),
        IN_SCRATCH(a_line_in_another_encoding_costs_only_that_line),
        IN_SCRATCH(each_kind_of_damage_is_named),
        IN_SCRATCH(a_later_version_is_left_alone),
        IN_SCRATCH(a_save_that_fails_says_so),
        IN_SCRATCH(recent_servers_are_newest_first_and_each_once),
        IN_SCRATCH(a_name_stays_with_its_server_when_the_list_is_reordered),
        IN_SCRATCH(a_new_binding_gives_way_to_one_from_an_older_file),
        IN_SCRATCH(the_choices_are_named_as_the_game_names_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
