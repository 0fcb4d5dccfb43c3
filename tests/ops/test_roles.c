/* What the server keeps about players, and the text that operators give it about them. */
#include "base/os/file.h"
#include "base/text.h"
#include "ops/admin/console_line.h"
#include "ops/config/bans.h"
#include "ops/config/known_players.h"
#include "ops/config/roles.h"
#include "support/check.h"

#define FIXTURE(name) TESTS_DIR "/ops/fixtures/" name
#define ZOE "0123456789abcdef01234567"
#define BO "fedcba9876543210fedcba98"

enum { NOW = 1800000000, DAY_S = 86400 };

static Error error;

static PlayerId id_of(const char *text) {
    PlayerId id;
    require(player_id_parse(&id, text));
    return id;
}

static void assert_is_file(char *written, const char *path) {
    char *text = file_read_text(path, 4096, &error);
    assert_string_equal(written, text);
    free(text);
    free(written);
}

static bool reads(const LineFormat *format, void *list, const char *text) {
    char copy[256];
    text_copy(copy, sizeof copy, text);
    return line_file_read(format, list, copy, "list", &error);
}

TEST(roles_of_version_1_open_whole) {
    Roles roles = {0};
    require(line_file_load(&ROLES_FORMAT, &roles, FIXTURE("roles-1.txt"), &error));
    assert_true(roles.is_locked && roles_find(&roles, id_of(BO)));
    assert_null(roles_find(&roles, (PlayerId){{0}}));
    assert_is_file(roles_write(&roles), FIXTURE("roles-1.txt"));
}

TEST(wrong_roles_are_refused_with_their_line) {
    Roles roles = {0};
    assert_false(reads(&ROLES_FORMAT, &roles, "ringout-roles 2\n"));
    assert_contains(error.text, "newer release");
    assert_false(reads(&ROLES_FORMAT, &roles, "\nmoderator Bob\n"));
    assert_contains(error.text, "list:2: a moderator needs an id");
    assert_false(reads(&ROLES_FORMAT, &roles, "locked no\n"));
}

TEST(known_players_of_version_1_open_whole_and_a_flood_of_keys_spares_the_regulars) {
    static KnownPlayers known;
    require(line_file_load(&KNOWN_PLAYERS_FORMAT, &known, FIXTURE("known-players-1.txt"), &error));
    assert_is_file(known_players_write(&known), FIXTURE("known-players-1.txt"));
    PlayerId fresh = {{1}};
    for (int32_t i = 0; i < KNOWN_PLAYERS_MAX + 10; i++) {
        memcpy(fresh.bytes + 1, &i, sizeof i);
        assert_true(known_players_see(&known, fresh, "Flood", NOW, i + 1));
    }
    assert_int_equal(known.count, KNOWN_PLAYERS_MAX);
    assert_non_null(known_players_find(&known, id_of(ZOE)));
    assert_null(known_players_find(&known, id_of(BO)));
    assert_false(known_players_see(&known, fresh, "Flood", NOW + 1, 0));
    assert_true(known_players_see(&known, fresh, "Flood", NOW + DAY_S, 0));
}

TEST(a_ban_of_a_player_and_an_address_leaves_the_file_at_version_1) {
    BanList bans;
    require(bans_load(&bans, FIXTURE("bans-2-players.txt"), NOW, &error));
    assert_is_file(bans_write(&bans), FIXTURE("bans-2-players.txt"));
    assert_ptr_equal(bans_find_player(&bans, id_of(ZOE), NOW),
                     bans_find(&bans, IPV4(192, 0, 2, 7), NOW));
    assert_null(bans_find(&bans, IPV4(192, 0, 2, 8), NOW));
    assert_true(bans_remove_player(&bans, id_of(BO)));
    char *text = bans_write(&bans);
    assert_contains(text, "ringout-bans 1\n");
    assert_contains(text, "#player " ZOE);
    free(text);
    bans_free(&bans);

    char without_its_ban[] = "198.51.100.1\n#player " ZOE " 192.0.2.7\n";
    require(bans_read(&bans, without_its_ban, "bans", NOW, &error));
    assert_null(bans_find_player(&bans, id_of(ZOE), NOW));
    bans_free(&bans);
}

TEST(console_lines_are_split_as_people_mean_them) {
    static const char *const CASES[][2] = {
        {" \t", "[]"},
        {"\xEF\xBB\xBF/players ", "[\"players\"]"},
        {"kick \"Big Bob\"  --reason 'it's late'",
         "[\"kick\",\"Big Bob\",\"--reason\",\"it's late\"]"},
        {"mute O'Neil", "[\"mute\",\"O'Neil\"]"},
        {"map C:\\maps\\pit.map", "[\"map\",\"C:\\\\maps\\\\pit.map\"]"},
        {"say -5 minutes, 'til the end", "[\"say\",\"--\",\"-5 minutes, 'til the end\"]"},
        {"say --room OTTER22 \"Hi all\"", "[\"say\",\"--room\",\"OTTER22\",\"--\",\"Hi all\"]"},
        {"kick \"Big Bob", "refused"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char line[128];
        text_copy(line, sizeof line, CASES[i][0]);
        json_t *words = console_line_words(line, &error);
        char *text = json_dumps(words, JSON_COMPACT);
        assert_string_equal(text ? text : "refused", CASES[i][1]);
        free(text);
        json_decref(words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roles_of_version_1_open_whole),
        cmocka_unit_test(wrong_roles_are_refused_with_their_line),
        cmocka_unit_test(
            known_players_of_version_1_open_whole_and_a_flood_of_keys_spares_the_regulars),
        cmocka_unit_test(a_ban_of_a_player_and_an_address_leaves_the_file_at_version_1),
        cmocka_unit_test(console_lines_are_split_as_people_mean_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
