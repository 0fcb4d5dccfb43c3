#include "importing.h"

#include "maps/builtin.h"

static Stage load(const char *source) {
    Stage stage;
    Error error;
    Tuning tuning = tuning_default();
    if (!map_file_load(&stage, source, &tuning, &error)) fail_msg("%s", error.text);
    return stage;
}

static int count_tiles(const Stage *stage, Tile tile) {
    int count = 0;
    for (int i = 0; i < stage->map.width * stage->map.height; i++)
        count += stage->map.cells[i] == tile;
    return count;
}

/* The caller frees it. */
static char *solid_floor_csv(int width, int height) {
    char *text = malloc((size_t)width * (size_t)height * 2 + 1), *end = text;
    require(text);
    for (int cell = 0; cell < width * height; cell++) {
        *end++ = cell / width == height - 1 ? '1' : '0';
        *end++ = cell % width == width - 1 ? '\n' : ',';
    }
    *end = '\0';
    return text;
}

/* Tiled 1.8.2 saved the TMX and TMJ files. */
TEST(every_way_of_saving_one_map_reads_alike) {
    const char *files[] = {"arena.map",      "arena-csv.tmx",  "arena-xml.tmx",  "arena-base64.tmx",
                           "arena-zlib.tmx", "arena-gzip.tmx", "arena-zstd.tmx", "arena-csv.tmj",
                           "arena-zstd.tmj", "embedded.tmj",   "infinite.tmx",   "infinite.tmj"};
    const char *rows =
        "............/..S...HH..../.===..HH..../............/R...m......B/##~~##*#^^##";
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char path[1024];
        snprintf(path, sizeof path, FIXTURES "%s", files[i]);
        Stage stage = load(path);
        bool is_cropped = strstr(files[i], "infinite");
        expect_drawing(&stage, is_cropped ? strchr(rows, '/') + 1 : rows);
        assert_string_equal(stage.name, "Arena");
        assert_true(stage.map.walls);
        stage_free(&stage);
    }
}

TEST(the_starter_map_is_ready_for_every_mode) {
    Stage stage = load(TESTS_DIR "/../docs/tiled/starter.tmx");
    const int expected[TILE_COUNT] = {
        [TILE_SOLID] = 66, [TILE_ONE_WAY] = 16,  [TILE_ICE] = 6,        [TILE_SPRING] = 4,
        [TILE_SPAWN] = 4,  [TILE_RED_SPAWN] = 1, [TILE_BLUE_SPAWN] = 1, [TILE_HILL] = 8};
    for (int tile = TILE_SOLID; tile < TILE_COUNT; tile++)
        assert_int_equal(count_tiles(&stage, (Tile)tile), expected[tile]);
    assert_string_equal(stage.name, "starter");
    assert_false(stage.map.walls);
    stage_free(&stage);
}

TEST(a_built_in_id_loads_and_an_unknown_one_lists_them) {
    Stage stage = load(builtin_map_at(0)->id);
    assert_true(count_tiles(&stage, TILE_SOLID) > 0);
    stage_free(&stage);
    Error error;
    Tuning tuning = tuning_default();
    assert_false(map_file_load(&stage, "nowhere", &tuning, &error));
    assert_contains(error.text, builtin_map_at(builtin_map_count() - 1)->id);
    assert_false(map_file_load(&stage, "nowhere.tmx", &tuning, &error));
    assert_contains(error.text, "cannot read nowhere.tmx");
}

TEST(a_csv_map_gets_its_files_name_and_spawns) {
    Stage stage = load(FIXTURES "ledges.csv");
    expect_drawing(&stage, "....../....../##..../....../.#####");
    assert_string_equal(stage.name, "ledges");
    assert_true(count_tiles(&stage, TILE_SPAWN) > 0);
    stage_free(&stage);
}

TEST(csv_reads_as_any_spreadsheet_saves_it) {
    const char *forms[] = {"0,0,0\n1,1,0\n",
                           "\uFEFF0;0;0\r\n\r\n1;1;0",
                           "0\t0\t0\t\n1\t1\t0\t\n",
                           "\"0\",\"0\",0\n\"1\",1,0",
                           " 0 , 0, 0 \n \n 1 , 1,0\n",
                           ",,,\n0,0,0,\n1,1,0,\n,,,\n",
                           "sep=;\n0;0;0\n1;1;0",
                           "0,0;0,0;0,0\n1,0;1,00;0,0",
                           "0.0,0.0,0.0\n1.0,1.0,0.0",
                           "0 0  0\n1 1 0\u00A0\n",
                           "# A title, with a comma\n#\n0;0;0\n1;1;0",
                           "0|0|0\n1|1|0",
                           "0E+00,0e0,0\n1.000e+00,1E+00,0"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) expect_map(forms[i], ".../##.");
}

TEST(a_csv_with_minus_one_holds_tile_ids) {
    expect_map("-1,-1,-1,-1\n-1,0,17,-2147483645\n", "..../.###");
    assert_contains(map_report_summary(&report).text, "3 solid, as -1 is empty");
    expect_map("0,0\n1,1\n", "../##");
    assert_string_equal(map_report_summary(&report).text, "");
}

TEST(a_bad_csv_is_refused_with_the_place) {
    expect_refusal("0,0,0\n\n1,1\n", "test.x:3: this row has 2 cells and the first has 3");
    expect_refusal("0,0\n1,2\n", "test.x:2: column 2 holds '2'");
    expect_refusal("0,0\n1,10\n", "column 2 holds '10'");
    expect_refusal("0,0\n1,0.5\n", "column 2 holds '0.5'");
    expect_refusal("0\t0\n\t1\t1\n", "test.x:2: column 1 is blank");
    expect_refusal("0,0,-1\n1,1,1\n", "both -1 and 0 may mean empty");
    expect_refusal("0,1,2,3\n-1,-1,-1,-1\n5,5,5,5\n", "looks like a numbering");
    expect_refusal("0,0\n#REF!,0\n1,1\n", "test.x:2: column 1 holds '#REF!'");
    expect_refusal("0,0\n1,1E+01\n", "column 2 holds '1E+01'");
    expect_refusal(" \n", "test.x: the file is empty");
    expect_refusal(",,\n", "no rows");
    expect_refusal("0,0\n0,0\n", "test.x: ");
}

TEST(a_csv_may_be_1024_on_each_side_and_no_more) {
    char *largest = solid_floor_csv(1024, 1024);
    char *wide = solid_floor_csv(1025, 2), *tall = solid_floor_csv(2, 1025);
    Stage stage;
    Error error;
    assert_true(import(&stage, largest, &error));
    assert_int_equal(count_tiles(&stage, TILE_SOLID), 1024);
    stage_free(&stage);
    expect_refusal(wide, "test.x:1: the map has over 1024 columns");
    expect_refusal(tall, "test.x:1025: the map has over 1024 rows");
    free(largest);
    free(wide);
    free(tall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_one_map_reads_alike),
        cmocka_unit_test(the_starter_map_is_ready_for_every_mode),
        cmocka_unit_test(a_built_in_id_loads_and_an_unknown_one_lists_them),
        cmocka_unit_test(a_csv_map_gets_its_files_name_and_spawns),
        cmocka_unit_test(csv_reads_as_any_spreadsheet_saves_it),
        cmocka_unit_test(a_csv_with_minus_one_holds_tile_ids),
        cmocka_unit_test(a_bad_csv_is_refused_with_the_place),
        cmocka_unit_test(a_csv_may_be_1024_on_each_side_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
