#include "importing.h"

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

/* Maps of 4 x 3 tiles of 10 px. Ids 1 to 10 have the classes of parts/kinds.tsx; 99 has none. */
#define GRID "tilewidth='10' tileheight='10'"
#define KINDS "<tileset firstgid='1' source='parts/kinds.tsx'/>"
#define MAP(content) "<map width='4' height='3' " GRID ">" KINDS "\n" content "</map>"
#define INFINITE(content) "<map infinite='1' width='1' height='1' " GRID ">" KINDS content "</map>"
#define LAYER(attributes, cells)                                                                   \
    "<layer width='4' height='3' " attributes "><data encoding='csv'>" cells "</data></layer>"
#define CHUNK(place, id) "<chunk " place " width='1' height='1'>" id "</chunk>"
#define CHUNKS(chunks) "<layer name='L'><data encoding='csv'>" chunks "</data></layer>"
#define BOTTOM(cells) "0,0,0,0, 0,0,0,0," cells
#define PLAIN BOTTOM("99,99,99,99")
#define CORNER "99,0,0,0, 0,0,0,0, 0,0,0,0"
#define FLOOR LAYER("name='solid'", PLAIN)
#define OBJECTS(objects) MAP(FLOOR "<objectgroup>" objects "</objectgroup>")
#define JSON(members) "{\"width\":2,\"height\":2,\"tilewidth\":10,\"tileheight\":10," members "}"

TEST(the_only_tile_layer_in_use_is_solid) {
    expect_map(MAP(LAYER("name='Tile Layer 1'", BOTTOM("99,4,0,99"))), "..../..../#~.#");
    expect_map(MAP(LAYER("name='Spring garden'", PLAIN)), "..../..../####");
    expect_map(MAP(LAYER("name='Ground'", PLAIN) LAYER("name='Unused'", BOTTOM("0,0,0,0"))
                       LAYER("name='Decoration'", "1,1,1,1,"
                                                  "0,0,0,0,0,0,0,0")),
               "..../..../####");
}

TEST(a_tiles_class_beats_its_layers_class_and_name_and_group) {
    expect_map(MAP(LAYER("name='ICE'", BOTTOM("99,1,2,5"))), "..../..../~#=*");
    expect_map(
        MAP(FLOOR "<group name='Ice Layer'>" LAYER(
            "name='a'", CORNER) "</group>"
                                "<group name='spikes'>" LAYER(
                                    "name='top spikes'", "0,0,0,99,0,0,0,0,0,0,0,0") "</group>"),
        "~..^/..../####");
    expect_map(MAP(FLOOR LAYER("name='ice' class='Spikes'", CORNER)), "^.../..../####");
    expect_map(MAP(FLOOR "<group name='ice'>" LAYER("name='One Way 2'", CORNER) "</group>"),
               "=.../..../####");
    expect_map(MAP(FLOOR "<group name='ice'>" LAYER("name='a'", CORNER) "</group>"),
               "~.../..../####");
}

TEST(tiles_take_class_or_type_from_their_own_tileset) {
    expect_map(MAP("<tileset firstgid='3'><tile id='7' class='Spring'/><tile id='0' type='ice'/>"
                   "<tile id='1' class='grass'/></tileset>" LAYER("", BOTTOM("2,3,4,10"))),
               "..../..../=~#*");
}

TEST(all_four_flip_bits_are_ignored) {
    expect_map(MAP(LAYER("", BOTTOM("2147483649,1073741826,536870916,268435461"))),
               "..../..../#=~*");
}

TEST(other_layers_are_scenery_once_something_is_solid) {
    expect_map(MAP(LAYER("name='Hills'", CORNER) LAYER("name='Collision'", PLAIN)
                       LAYER("name='Signs'", CORNER) LAYER("name='Slopes'", CORNER)
                           LAYER("name='Office' offsetx='5'", CORNER)),
               "..../..../####");
}

TEST(unclear_layers_are_refused) {
    expect_refusal(MAP(LAYER("name='A'", CORNER) LAYER("name='B'", PLAIN)),
                   "test.x:1: nothing says what is solid in the layers 'A', 'B'");
    expect_refusal(MAP(LAYER("name='Foreground'", PLAIN) LAYER("name='ice'", CORNER)),
                   "'Foreground'");
    expect_refusal(MAP(FLOOR LAYER("name='Spkies'", CORNER)), "call it 'spikes'");
    expect_refusal(MAP(FLOOR LAYER("name='Copy of solid'", CORNER)), "call it 'solid'");
    expect_refusal(MAP("<tileset firstgid='99'><tile id='0' type='sprnig'/></tileset>" FLOOR),
                   "tile 0: 'sprnig' is unclear");
    expect_refusal(OBJECTS("<object id='4' type='spwan'/>"), "object 4: 'spwan' is unclear");
}

TEST(the_upper_layer_wins_but_never_hides_a_spawn) {
    expect_map(MAP(FLOOR LAYER("", BOTTOM("0,0,4,9"))), "..../...H/##~#");
    expect_refusal(MAP(LAYER("", BOTTOM("0,6,0,0")) FLOOR), "tile 1, 2 has no room");
}

TEST(offsets_add_up_and_must_be_near_whole_tiles) {
    expect_map(MAP(FLOOR "<group offsetx='-20'>" LAYER("name='ice' offsetx='9' offsety='11'",
                                                       CORNER) "</group>"),
               "...../~..../.####");
    expect_refusal(MAP(LAYER("name='solid' offsety='5'", PLAIN)), "between tiles");
    expect_map(MAP(FLOOR "<group offsetx='10'><objectgroup name='Spawns' offsety='10'>"
                         "<object x='15' y='5'/></objectgroup></group>"),
               "..../..S./####");
}

TEST(an_infinite_map_is_cut_to_its_tiles) {
    expect_map(INFINITE(CHUNKS(CHUNK("x='-2000' y='-7'", "1") CHUNK("x='-1998' y='-7'", "1")
                                   CHUNK("x='9000' y='0'", "0"))),
               ".../#.#");
    expect_refusal(INFINITE(CHUNKS(CHUNK("x='-1' y='0'", "1") CHUNK("x='1023' y='0'", "1"))),
                   "tile 1023, 0 makes the map larger than 1024 x 1024");
    expect_refusal(INFINITE(CHUNKS("")), "the map is empty");
}

TEST(a_map_whose_only_floor_is_its_top_row_grows_to_hold_spawns) {
    expect_map(MAP(LAYER("", CORNER)), "S.../#.../..../....");
    expect_refusal(MAP(LAYER("name='spikes'", CORNER)),
                   "test.x: the map has no spawn, and no room");
}

TEST(a_body_stands_at_its_objects_bottom_centre) {
    const char *maps[] = {
        OBJECTS("<object class='spawn' x='15' y='20'><point/></object>"),
        OBJECTS("<object type='spawn' x='10' y='21.5'><point/></object>"),
        OBJECTS("<object name='Spawn 1' x='8' y='-8' width='14' height='30'/>"),
        OBJECTS("<object gid='6' x='10' y='20' width='10' height='10'/>"),
        OBJECTS("<object gid='6' x='20' y='10' width='10' height='10' rotation='180'/>"),
        OBJECTS("<object gid='10' type='spawn' x='5' y='20'/>"),
        OBJECTS("<object template='parts/slime.tx' gid='6' x='5' y='20'/>"),
        MAP("<tileset firstgid='20' objectalignment='topright'/>" FLOOR
            "<objectgroup><object gid='20' type='spawn' x='20' y='10' width='10' height='10'/>"
            "</objectgroup>")};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) expect_map(maps[i], "..../.S../####");
}

TEST(a_template_keeps_its_own_tile_ids) {
    expect_map("<map width='4' height='3' " GRID ">" FLOOR
               "<objectgroup><object template='parts/slime.tx' x='5' y='20'/></objectgroup></map>",
               "..../.m../####");
}

TEST(an_area_takes_the_cells_whose_centres_it_covers) {
    expect_map(OBJECTS("<object type='hill' x='8' y='4' width='24' height='90'/>"),
               ".HH./.HH./####");
    expect_map(OBJECTS("<object type='one-way' x='0' y='0' width='30' height='2'/>"),
               "===./..../####");
    expect_map(
        OBJECTS("<object type='hill' x='0' y='-20' width='40' height='40'><ellipse/></object>"),
        "HHHH/.HH./####");
    expect_map(OBJECTS("<object type='spawn' x='5' y='15'/><object name='spawn'><text/></object>"
                       "<object type='hill' x='0' y='10' width='20' height='10'/>"),
               "..../SH../####");
}

TEST(a_hill_drawn_only_on_the_ground_is_the_air_above_it) {
    expect_map(OBJECTS("<object type='hill' x='10' y='20' width='20' height='10'/>"),
               "..../.HH./####");
    expect_map(MAP(LAYER("name='solid'", "0,0,0,0, 99,0,0,0, 99,99,99,99")
                       LAYER("name='hill'", BOTTOM("99,99,0,0"))),
               "H.../#H../####");
    expect_map(OBJECTS("<object type='spawn' x='15' y='15'/>"
                       "<object type='hill' x='10' y='20' width='20' height='10'/>"),
               "..../.SH./####");
    expect_map(MAP(FLOOR LAYER("name='hill'", "99,0,0,0, 0,0,0,0, 0,0,0,99")), "H.../..../####");
}

TEST(a_misplaced_object_is_named) {
    expect_refusal(OBJECTS("\n<object id='7' type='spawn' x='15' y='28'/>"),
                   "test.x:3: object 7: it has no room in tile 1, 2");
    expect_refusal(OBJECTS("<object id='7' type='slime' x='45' y='5'/>"), "outside the map");
    expect_refusal(OBJECTS("<object type='hill'><polygon/></object>"), "its points are missing");
    expect_refusal(OBJECTS("<object type='spawn' x='nan'/>"), "x is 'nan'");
    expect_refusal(OBJECTS("<object type='spawn'><properties><property name='team' value='green'/>"
                           "</properties></object>"),
                   "make it red or blue");
    expect_refusal(MAP(LAYER("", "0,1,0,0, 0,6,0,0, 1,1,1,1")),
                   "(row 1, column 1 is Tiled's tile 0, 0)");
}

TEST(old_and_new_editors_are_understood) {
    expect_map("\n<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE map SYSTEM 'map.dtd'>" MAP(
                   "<tileset firstgid='200' source=':/automap-tiles.tsx'/>" FLOOR),
               "..../..../####");
    expect_map(JSON("\"version\":1,\"properties\":{\"sides\":\"open\"},"
                    "\"tilesets\":[{\"firstgid\":1,\"tiles\":{\"1\":{\"type\":\"ice\"}}}],"
                    "\"layers\":[{\"type\":\"tilelayer\",\"width\":2,\"height\":2,"
                    "\"data\":[0,0,1,2.0]}]"),
               "../#~");
    expect_map(JSON("\"version\":\"1.12\",\"properties\":[{\"name\":\"a\",\"type\":\"class\","
                    "\"value\":{\"sides\":[1]}}],\"layers\":[{\"type\":\"imagelayer\"},"
                    "{\"type\":\"tilelayer\",\"class\":\"one_way\",\"compression\":\"\","
                    "\"width\":2,\"height\":2,\"data\":[0,0,1,1]}]"),
               "../==");
}

TEST(a_file_that_is_not_such_a_map_is_refused) {
    expect_refusal("<map orientation='isometric'/>", "test.x:1: the map is isometric; set");
    expect_refusal("<map version='2.0'/>", "update Ringout");
    expect_refusal("<tileset/>", "not a Tiled map");
    expect_refusal("{\"a\":1}", "not a Tiled map");
    expect_refusal("<map>\n<layer>", "test.x:2: the XML is damaged");
    expect_refusal("{\n\n\"a\":", "test.x:3: the JSON is damaged");
    expect_refusal("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "declares entities");
    expect_refusal(MAP("<tileset source='gone.tsx'/>"), "copy the tileset there, or embed it");
    expect_refusal(MAP("<tileset source='arena-csv.tmx'/>"), "not a Tiled tileset");
    expect_refusal(OBJECTS("<object template='gone.tx'/>"), "copy the template there");
    expect_refusal(MAP("<properties><property name='Sides' value='wall'/></properties>" FLOOR),
                   "make it 'open' or 'walls'");
}

TEST(damaged_layer_data_is_refused) {
    expect_refusal(MAP(LAYER("name='a'", "1,1")), "layer 'a': there are 2 cells where");
    expect_refusal(MAP(LAYER("", PLAIN ",1")), "there are 13 cells");
    expect_refusal(MAP(LAYER("", "1,-1")), "cell 2 holds '-1'");
    expect_refusal(MAP(LAYER("", "4294967296")), "no tile id");
    expect_refusal(MAP("<layer><data encoding='base64'>!</data></layer>"), "not base64");
    expect_refusal(MAP("<layer><data encoding='base64'>AQAAAA==</data></layer>"), "damaged");
    expect_refusal(MAP("<layer><data encoding='base64' compression='lz4'/></layer>"), "'lz4'");
    expect_refusal(MAP("<layer><data encoding='hex'/></layer>"), "'hex'");
}

/* A square map whose layers each unpack to 1024 x 1024 cells, the last one solid. */
static char *packed_map(int side, const char *compression, int layer_count) {
    enum { RAW_SIZE = 4 << 20, PACKED_SIZE = 8192, BASE64_SIZE = 2 * PACKED_SIZE };
    uint8_t *raw = calloc(RAW_SIZE, 1), packed[PACKED_SIZE];
    char *text = malloc((size_t)(layer_count + 1) * BASE64_SIZE), base64[BASE64_SIZE];
    require(raw && text);
    raw[RAW_SIZE - 4] = 1;
    uLongf size = sizeof packed;
    if (strcmp(compression, "zlib") == 0)
        assert_int_equal(compress(packed, &size, raw, RAW_SIZE), Z_OK);
    else
        size = ZSTD_compress(packed, size, raw, RAW_SIZE, 1);
    free(raw);
    sodium_bin2base64(base64, sizeof base64, packed, size, sodium_base64_VARIANT_ORIGINAL);
    char *end = text + sprintf(text, "<map width='%d' height='%d' " GRID ">", side, side);
    for (int i = 0; i < layer_count; i++)
        end += sprintf(end,
                       "<layer name='solid' width='%d' height='%d'>"
                       "<data encoding='base64' compression='%s'>%s</data></layer>",
                       side, side, compression, base64);
    sprintf(end, "</map>");
    return text;
}

static void expect_packed_refusal(char *text, const char *message) {
    expect_refusal(text, message);
    free(text);
}

TEST(the_largest_map_is_read) {
    char *text = packed_map(1024, "zlib", 1);
    Stage stage;
    Error error;
    assert_true(import(&stage, text, &error));
    assert_int_equal(tilemap_at(&stage.map, 1023, 1023), TILE_SOLID);
    stage_free(&stage);
    free(text);
}

TEST(larger_maps_and_bombs_are_refused) {
    expect_packed_refusal(packed_map(1025, "zstd", 1), "the limit is 1024 x 1024");
    expect_packed_refusal(packed_map(4, "zlib", 1), "does not unpack to 16 cells");
    expect_packed_refusal(packed_map(4, "zstd", 1), "does not unpack to 16 cells");
    expect_packed_refusal(packed_map(1024, "zstd", 33), "cells in all");
    expect_refusal(INFINITE(CHUNKS("<chunk width='2000000000' height='2000000000'/>")),
                   "larger than");
    expect_refusal(OBJECTS("<object type='hill' width='1e9' height='1e9'/>"), "larger than");

    char nested[1024] = "<map>";
    for (size_t i = 0; i < 100; i++) sprintf(nested + strlen(nested), "<group>");
    expect_refusal(nested, "nest over 64 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_only_tile_layer_in_use_is_solid),
        cmocka_unit_test(a_tiles_class_beats_its_layers_class_and_name_and_group),
        cmocka_unit_test(tiles_take_class_or_type_from_their_own_tileset),
        cmocka_unit_test(all_four_flip_bits_are_ignored),
        cmocka_unit_test(other_layers_are_scenery_once_something_is_solid),
        cmocka_unit_test(unclear_layers_are_refused),
        cmocka_unit_test(the_upper_layer_wins_but_never_hides_a_spawn),
        cmocka_unit_test(offsets_add_up_and_must_be_near_whole_tiles),
        cmocka_unit_test(an_infinite_map_is_cut_to_its_tiles),
        cmocka_unit_test(a_map_whose_only_floor_is_its_top_row_grows_to_hold_spawns),
        cmocka_unit_test(a_body_stands_at_its_objects_bottom_centre),
        cmocka_unit_test(a_template_keeps_its_own_tile_ids),
        cmocka_unit_test(an_area_takes_the_cells_whose_centres_it_covers),
        cmocka_unit_test(a_hill_drawn_only_on_the_ground_is_the_air_above_it),
        cmocka_unit_test(a_misplaced_object_is_named),
        cmocka_unit_test(old_and_new_editors_are_understood),
        cmocka_unit_test(a_file_that_is_not_such_a_map_is_refused),
        cmocka_unit_test(damaged_layer_data_is_refused),
        cmocka_unit_test(the_largest_map_is_read),
        cmocka_unit_test(larger_maps_and_bombs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
