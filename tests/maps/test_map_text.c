/* The native map format, the built-in maps, and the spawns that a map without any is given. */
#include "import/map_file.h"
#include "maps/builtin.h"
#include "maps/map_text.h"
#include "maps/reading.h"
#include "maps/spawns.h"
#include "sim/world.h"

static Stage stage;

static int free_stage(void **state) {
    (void)state;
    stage_free(&stage);
    return 0;
}

/* Under `classic`, whose body is one tile wide and two tall. */
static bool read_stage(char *text, Error *error) {
    Tuning tuning = tuning_classic();
    stage_free(&stage);
    return map_text_read(&stage, text, "f", &tuning, NULL, error);
}

static void accept(const char *text) {
    Error error;
    char *copy = copy_of(text);
    bool accepted = read_stage(copy, &error);
    free(copy);
    if (!accepted) fail_msg("%s", error.text);
}

static void expect_written(const char *expected) {
    char written[512] = "";
    FILE *file = tmpfile();
    require(file);
    map_file_write(&stage, file);
    rewind(file);
    assert_true(fread(written, 1, sizeof written - 1, file) > 0);
    fclose(file);
    assert_string_equal(written, expected);
}

static int32_t count_spawns(void) {
    int32_t count = 0;
    for (int32_t cell = 0; cell < stage.map.width * stage.map.height; cell++)
        count += strchr("SRB", TILE_RULES[stage.map.cells[cell]].glyph) != NULL;
    return count;
}

TEST(a_file_of_version_1_keeps_its_meaning) {
    char *text = fixture_text(FIXTURES "version-1.map");
    accept(text);
    free(text);
    expect_written("version 1\nname Ring #2 of Ødegård\nsides walls\nmap\n"
                   "............\n..S...HH....\n.===..HH....\n............\n"
                   "R...m......B\n##~~##*#^^##\nend\n");
    static const Tile FLOOR[] = {TILE_SOLID, TILE_SOLID,  TILE_ICE,   TILE_ICE,   TILE_SOLID,
                                 TILE_SOLID, TILE_SPRING, TILE_SOLID, TILE_SPIKES};
    for (int32_t i = 0; i < 9; i++) assert_int_equal(tilemap_at(&stage.map, i, 5), FLOOR[i]);
}

TEST(the_block_alone_is_a_map_and_untidy_forms_read_alike) {
    static const char *const FORMS[] = {
        "map\n.S.\n###\nend\n",
        "map\n.S.\n###\nend",
        "\n  MAP \t\n\n  .S.  \n\n\t###\u00A0\n End # done\n\n",
        "map # rows follow\n.S.\n###\nend\n#sides walls\nSides OPEN\nVERSION  1\nname\n",
    };
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        accept(FORMS[i]);
        expect_written("version 1\nname f\nsides open\nmap\n.S.\n###\nend\n");
    }
}

TEST(a_bad_map_gets_one_message_with_file_line_and_cause) {
    static const Refusal REFUSALS[] = {
        {"", "f:1: there is no map"},
        {"name A\nsides open\n", "f:2: there is no map"},
        {"version 2\nportals 3\n", "f:1: this file is version 2, and this Ringout reads up to"},
        {"version one\n", "f:1: 'one' is not a version"},
        {"\n\nsdies open\n", "f:3: unknown keyword 'sdies'; did you mean 'sides'?"},
        {"sides wall\n", "f:1: unknown kind of sides 'wall'; did you mean 'walls'?"},
        {"sides \033[2J\n", "f:1: unknown kind of sides '?[2J'"},
        {"sides\n", "f:1: the kind of sides is missing; use open or walls"},
        {"map .S.\n", "f:1: 'map' stands alone"},
        {"map\nend\n", "f:2: the map is empty"},
        {"# c\nmap\n.S.\n###\n", "f:2: this map is never closed"},
        {"map\n.S.\n###\nsides open\n", "f:4: unknown glyph 's' in column 1"},
        {"map\n.S.\n\n####\nend\n", "f:4: this row is 4 tiles wide, but the first is 3"},
        {"map\n.S…\nend\n", "f:2: unknown glyph '…' in column 3; use one of . # = ^ ~ * S"},
        {"map\n#S #\nend\n", "f:2: a space or control character is in column 3"},
        {"map\nS\n#\nend\nmap\n", "f:5: there is a map at line 1 already"},
        {"map\n.#\n\n.S\n##\nend\n", "f:4: the spawn 'S' at row 2, column 2 has no room for a"},
        {"map\n^.\nm.\n##\nend\n", "f:3: the slime 'm' at row 2, column 1 has no room clear of"},
        {"name A\nmap\n##\n..\nend\n", "f:2: the map has no spawn, and no room"},
    };
    expect_refusals(REFUSALS, sizeof REFUSALS / sizeof *REFUSALS, read_stage);
}

static bool read_floor(size_t width, size_t height, Error *error) {
    char *text = malloc((width + 1) * height + sizeof "map\nend");
    require(text);
    char *end = text + sprintf(text, "map\n");
    for (size_t row = 0; row < height; row++, end += width + 1) {
        memset(end, row + 1 < height ? '.' : '#', width);
        end[width] = '\n';
    }
    memcpy(end, "end", sizeof "end");
    bool accepted = read_stage(text, error);
    free(text);
    return accepted;
}

TEST(a_map_may_be_1024_on_each_side_and_no_more) {
    Error error;
    assert_true(read_floor(1024, 1024, &error));
    assert_int_equal(count_spawns(), SPAWNS_MAX);
    assert_false(read_floor(1025, 2, &error));
    assert_contains(error.text, "f:2: the map has more than 1024 columns");
    assert_false(read_floor(2, 1025, &error));
    assert_contains(error.text, "f:1026: the map has more than 1024 rows");
}

TEST(added_spawns_keep_clear_of_edges_spikes_and_sealed_pockets) {
    accept("map\n............\n.....^^.....\n############\n#...########\n#...########\n"
           "############\nend\n");
    expect_written("version 1\nname f\nsides open\nmap\n............\n.S...^^...S.\n############\n"
                   "#...########\n#...########\n############\nend\n");
}

TEST(every_built_in_map_loads_under_both_presets_with_spawns_to_stand_on) {
    assert_true(builtin_map_count() >= 6);
    for (size_t i = 0; i < 2 * builtin_map_count(); i++) {
        const BuiltinMap *builtin = builtin_map_at(i / 2);
        Tuning tuning = i % 2 ? tuning_classic() : tuning_default();
        Error error;
        stage_free(&stage);
        if (!builtin_map_load(&stage, builtin, &tuning, &error)) fail_msg("%s", error.text);
        assert_ptr_equal(builtin_map_find(builtin->id), builtin);
        assert_true(count_spawns() >= 2);
        static World world;
        world_init(&world, &stage.map, &tuning);
        for (int32_t cell = 0; cell < stage.map.width * stage.map.height; cell++) {
            if (!strchr("SRBm", TILE_RULES[stage.map.cells[cell]].glyph)) continue;
            Body body = world_body_at_tile(&world, cell % stage.map.width, cell / stage.map.width);
            if (!body.grounded) fail_msg("%s: cell %d is in the air", builtin->id, cell);
        }
    }
}

TEST(the_manual_lists_each_built_in_map) {
    char *manual = fixture_text(TESTS_DIR "/../docs/modes.md");
    Tuning tuning = tuning_default();
    for (size_t i = 0; i < builtin_map_count(); i++) {
        stage_free(&stage);
        assert_true(builtin_map_load(&stage, builtin_map_at(i), &tuning, &(Error){0}));
        char row[160];
        snprintf(row, sizeof row, "| `%s` | %s |", builtin_map_at(i)->id, stage.name);
        if (!strstr(manual, row)) fail_msg("docs/modes.md lacks the row %s", row);
    }
    free(manual);
}

TEST(a_built_in_id_takes_any_letter_case_but_must_be_whole) {
    assert_string_equal(builtin_map_find("RiNg")->id, "ring");
    assert_null(builtin_map_find("rin"));
    assert_null(builtin_map_find("rings"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_version_1_keeps_its_meaning),
        cmocka_unit_test(the_block_alone_is_a_map_and_untidy_forms_read_alike),
        cmocka_unit_test(a_bad_map_gets_one_message_with_file_line_and_cause),
        cmocka_unit_test(a_map_may_be_1024_on_each_side_and_no_more),
        cmocka_unit_test(added_spawns_keep_clear_of_edges_spikes_and_sealed_pockets),
        cmocka_unit_test(every_built_in_map_loads_under_both_presets_with_spawns_to_stand_on),
        cmocka_unit_test(the_manual_lists_each_built_in_map),
        cmocka_unit_test(a_built_in_id_takes_any_letter_case_but_must_be_whole),
    };
    return cmocka_run_group_tests(tests, NULL, free_stage);
}
