#include "importing.h"

/* Maps of 6 x 4 tiles of 10 px. */
#define MAP(tiles, content)                                                                        \
    "<map width='6' height='4' tilewidth='10' tileheight='10'><tileset firstgid='1' name='art' "   \
    "tilewidth='10' tileheight='10'>" tiles "</tileset>\n" content "</map>"
#define LAYER_WITH(attributes, extra, cells)                                                       \
    "<layer width='6' height='4' " attributes ">" extra "<data encoding='csv'>" cells              \
    "</data></layer>"
#define LAYER(name, cells) LAYER_WITH("name='" name "'", "", cells)
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define TILE(id, content) "<tile id='" id "'>" content "</tile>"
#define BOX "<objectgroup><object width='10' height='10'/></objectgroup>"
#define SLOPE "<objectgroup><object><polygon points='0,10 10,0 10,10'/></object></objectgroup>"
#define JSON(tileset, layers)                                                                      \
    "{\"width\":3,\"height\":3,\"tilewidth\":10,\"tileheight\":10,\"tilesets\":[{\"firstgid\":"    \
    "1," tileset "}],\"layers\":[" layers "]}"
#define JSON_LAYER(cells) "{\"type\":\"tilelayer\",\"width\":3,\"height\":3,\"data\":[" cells "]}"

#define AIR "0,0,0,0,0,0,"
#define SKY "2,2,2,2,2,2,"
#define FLOOR AIR AIR AIR "1,1,1,1,1,0"
#define FLOOR_IN_SKY SKY SKY SKY "1,1,1,1,1,2"
#define FLOOR_AND_TREE AIR "0,0,0,0,2,0, 0,0,0,0,2,0, 1,1,1,1,1,0"
#define LEDGE AIR "2,2,0,0,0,0," AIR "0,0,0,0,0,0"
#define PIT AIR AIR AIR "0,0,0,0,2,2"
#define OVER_FLOOR "<object y='30' width='50' height='10'/>"
#define JUST_FLOOR "....../....../....../#####."

static void expect_guess(const char *text, const char *expected, const char *guess) {
    expect_map(text, expected);
    assert_true(report.guess_count > 0);
    assert_contains(report.text, guess);
}

static void expect_certain(const char *text, const char *expected) {
    expect_map(text, expected);
    assert_string_equal(map_report_summary(&report).text, "");
}

TEST(a_tiles_property_says_what_is_solid_however_it_is_true) {
    const char *maps[] = {
        MAP(TILE("0", PROPERTY("collides", "true")), LAYER("World", FLOOR_IN_SKY)),
        MAP(TILE("0", PROPERTY("blocked", "")), LAYER("Ground", FLOOR_IN_SKY)),
        MAP(TILE("0", PROPERTY("isSolid", "1")), LAYER("a", FLOOR_AND_TREE) LAYER("b", LEDGE)),
        MAP(TILE("0", PROPERTY("type", "wall")), LAYER("Foreground", FLOOR_IN_SKY)),
        MAP(TILE("1", PROPERTY("collidable", "false")), LAYER("", FLOOR_IN_SKY)),
        MAP("<tile id='0' type='ground'/>", LAYER("", FLOOR_IN_SKY))};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        expect_guess(maps[i], JUST_FLOOR, "5 solid");
    expect_map(JSON("\"tileproperties\":{\"0\":{\"collide\":\"true\"},\"2\":{\"isLethal\":true}},"
                    "\"tiles\":{\"0\":{\"terrain\":[0]}}",
                    JSON_LAYER("2,2,2,2,2,2,1,1,3")),
               ".../.../##^");
    expect_map(JSON("\"tiles\":[{\"id\":0,\"properties\":[{\"name\":\"solid\",\"type\":\"bool\","
                    "\"value\":true}]},{\"id\":1,\"properties\":[{\"name\":\"solid\",\"type\":"
                    "\"bool\",\"value\":false}]}]",
                    JSON_LAYER("2,2,2,2,2,2,1,1,2")),
               ".../.../##.");
}

TEST(a_property_refines_a_solid_layer_but_no_other_own_name) {
    expect_guess(MAP(TILE("1", PROPERTY("one_way", "true")),
                     LAYER("solid", FLOOR) LAYER("collision", LEDGE)),
                 "....../==..../....../#####.", "property 'one_way'");
    expect_certain(
        MAP(TILE("1", PROPERTY("isSpike", "true")), LAYER("solid", FLOOR) LAYER("ice", LEDGE)),
        "....../~~..../....../#####.");
    expect_certain(
        MAP("<tile id='0' type='solid'>" PROPERTY("one_way", "true") "</tile>", LAYER("", FLOOR)),
        JUST_FLOOR);
    expect_guess(MAP(TILE("0", PROPERTY("collides", "false")), LAYER("solid", FLOOR)), JUST_FLOOR,
                 "denies it");
}

TEST(a_usual_name_or_a_layers_property_marks_the_floor) {
    expect_guess(
        MAP("", LAYER("BG", FLOOR_IN_SKY) LAYER("StoneWalls2", FLOOR) LAYER("Coins", LEDGE)),
        JUST_FLOOR, "guess: layer 'StoneWalls2': 5 solid, as its name usually means a floor");
    expect_map(MAP("", LAYER("terrain", FLOOR) LAYER("wall clocks", LEDGE)), JUST_FLOOR);
    expect_map(
        MAP("", LAYER("moss", LEDGE) LAYER_WITH("name='x'", PROPERTY("collidable", "true"), FLOOR)),
        JUST_FLOOR);
    expect_map(MAP("", LAYER("Sky", FLOOR_IN_SKY) LAYER("Boden", FLOOR)), JUST_FLOOR);
    expect_map(MAP("", LAYER("Level", FLOOR) LAYER("Platforms", LEDGE)),
               "....../##..../....../#####.");
    expect_map(MAP("", LAYER("Ground", FLOOR) LAYER("JumpThrough", LEDGE)),
               "....../==..../....../#####.");
}

TEST(scenery_stays_scenery_whatever_its_tiles_say) {
    expect_map(MAP(TILE("0", PROPERTY("solid", "true")) TILE("1", PROPERTY("solid", "true") BOX),
                   LAYER("Background", FLOOR_IN_SKY) LAYER("map", FLOOR)
                       LAYER("foreground walls", LEDGE) "<group name='Backdrop'>" LAYER(
                           "Walls", LEDGE) "</group>" LAYER_WITH("name='Floor' parallaxx='0.5'", "",
                                                                 LEDGE)),
               JUST_FLOOR);
}

TEST(own_names_give_the_grid_that_they_always_gave) {
    expect_guess(MAP(TILE("1", PROPERTY("collides", "true") BOX),
                     LAYER("solid", FLOOR) LAYER("Walls", LEDGE)
                         OBJECTS("Platforms", "<object width='30' height='10'/>")
                             OBJECTS("", "<object type='player' x='35' y='15'/>")),
                 JUST_FLOOR, "layer 'Walls': 2 left out, as Ringout's own names say what is solid");
    expect_map(MAP("", LAYER("Ground", LEDGE) LAYER("Trees", PIT) OBJECTS("collision", OVER_FLOOR)),
               JUST_FLOOR);
    expect_map(MAP("", LAYER("Walls", LEDGE) LAYER("b", PIT)
                           OBJECTS("", "<object type='solid' y='30' width='50' height='10'/>")),
               JUST_FLOOR);
    expect_map(MAP("", LAYER("Trees", LEDGE) OBJECTS("solid", OVER_FLOOR)),
               "....../##..../....../#####.");
    expect_guess(MAP("", LAYER("Background", LEDGE) OBJECTS("solid", OVER_FLOOR)), JUST_FLOOR,
                 "guess: layer 'Background'");
    expect_certain(MAP("", LAYER("Background", LEDGE) LAYER("solid", FLOOR)), JUST_FLOOR);
    expect_guess(MAP("", LAYER("Lava", FLOOR)), JUST_FLOOR, "no other tile layer");
}

TEST(a_hazard_layer_is_spikes_but_never_replaces_own_ground) {
    expect_guess(MAP("", LAYER("solid", FLOOR) LAYER("Hazards", PIT)),
                 "....../....../....../#####^", "spikes");
    expect_map(MAP("", LAYER("Ground", FLOOR)
                           OBJECTS("Kill zones", "<object x='40' y='30' width='20' height='10'/>")),
               "....../....../....../####^^");
}

TEST(a_map_that_conventions_would_spoil_opens_as_before) {
    expect_guess(MAP("", LAYER("solid", FLOOR) LAYER("Lava", LEDGE)
                             OBJECTS("spawn", "<object x='5' y='30'/>")),
                 "....../....../S...../#####.", "only Ringout's own names are read");
}

TEST(objects_that_are_drawn_over_tiles_make_them_art) {
    expect_guess(MAP("", LAYER("", FLOOR_AND_TREE) OBJECTS("Collision", OVER_FLOOR)), JUST_FLOOR,
                 "so it is art");
    expect_map(MAP("", LAYER("", FLOOR_IN_SKY) OBJECTS("Walls", OVER_FLOOR)), JUST_FLOOR);
    expect_map(MAP("", LAYER("bg", LEDGE) LAYER("Ground", FLOOR_AND_TREE)
                           OBJECTS("CollisionBoxes", OVER_FLOOR)),
               JUST_FLOOR);
    expect_map(
        MAP("", LAYER("", FLOOR) OBJECTS("", "<object type='solid' width='20' height='10'/>")),
        "##..../....../....../#####.");
    expect_map(
        MAP("", OBJECTS("Floor", "<object gid='1' y='40' width='50' height='10'>" PROPERTY(
                                     "bodyType", "static") "</object><object gid='2' y='20'/>")),
        JUST_FLOOR);
}

TEST(an_objects_class_refines_its_solid_layer) {
    expect_guess(MAP("", OBJECTS("Collisions", OVER_FLOOR
                                 "<object type='Platform' y='10' width='20' height='10'/><object "
                                 "type='ladder' x='30' width='10' height='30'/>")),
                 "....../==..../....../#####.", "left out are 'ladder'");
}

TEST(collision_shapes_count_only_where_nothing_else_does) {
    expect_guess(MAP(TILE("0", BOX), LAYER("", FLOOR_AND_TREE)), JUST_FLOOR, "collision shape");
    expect_map(MAP(TILE("1", BOX), LAYER("Ground", FLOOR) LAYER("stuff", LEDGE)), JUST_FLOOR);
    expect_map(MAP(TILE("1", SLOPE), LAYER("", AIR AIR AIR "1,1,1,1,2,0")), JUST_FLOOR);
    expect_map(JSON("\"tiles\":[{\"id\":0,\"objectgroup\":{\"type\":\"objectgroup\",\"objects\":[{"
                    "\"width\":10,\"height\":10}]}}]",
                    JSON_LAYER("0,0,0,0,0,2,1,1,0")),
               ".../.../##.");
}

TEST(polygons_lines_and_capsules_cover_what_tiled_draws) {
    expect_certain(
        MAP("",
            OBJECTS("solid",
                    "<object y='40'><polygon points='0,0 60,0 60,-30 30,-10 0,-10'/></object>")),
        "....../.....#/....##/######");
    expect_map(MAP("", OBJECTS("solid",
                               "<object x='0' y='30'><polyline points='0,0 60,0 60,-20'/></object>")
                           OBJECTS("one-way", "<object x='10' y='-10' rotation='90'><polyline "
                                              "points='20,10 20,-10'/></object>")),
               "....../==...#/.....#/######");
    expect_map(
        MAP("", OBJECTS("solid", "<object y='10' width='60' height='60'><capsule/></object>")),
        "....../.####./######/######");
    expect_map(JSON("\"name\":\"\"", "{\"type\":\"objectgroup\",\"name\":\"solid\",\"objects\":[{"
                                     "\"x\":0,\"y\":20,\"polygon\":[{\"x\":0,\"y\":0},{\"x\":20,"
                                     "\"y\":0},{\"x\":20,\"y\":10},{\"x\":0,\"y\":10}]}]}"),
               ".../.../##.");
    expect_refusal(MAP("", OBJECTS("solid", "<object><polygon points='0,0 1,x'/></object>")),
                   "points are missing or damaged");
}

TEST(a_drawing_offset_moves_objects_but_only_gets_a_note_for_tiles) {
    expect_certain(MAP("<tileoffset x='0' y='10'/>",
                       LAYER("solid", FLOOR) OBJECTS("ice", "<object gid='1' y='10'/>")),
                   "....../~...../....../#####.");
    assert_contains(report.text, "tileset 'art': its drawing offset of 0, 10 px");
    expect_certain(MAP("</tileset><tileset firstgid='2' name='big' tilewidth='30' tileheight='10'>",
                       LAYER("solid", PIT)),
                   "....../....../....../....##");
    assert_contains(report.text, "tileset 'big': its tiles of up to 30 x 10 px");
}

TEST(only_players_spawn) {
    expect_guess(MAP("", LAYER("solid", FLOOR) OBJECTS(
                             "Spawns", "<object type='Player' x='5' y='30'/><object type='Banana' "
                                       "x='25' y='30'/><object name='EnemySpawn' x='35' y='30'/>")),
                 "....../....../S...../#####.", "left out are 'Banana' 'EnemySpawn'");
    expect_certain(MAP("", LAYER("solid", FLOOR)
                               OBJECTS("Spawns", "<object name='left' x='5' y='30'/><object "
                                                 "name='spawn by the door' x='35' y='30'/>")),
                   "....../....../S..S../#####.");
    expect_guess(
        MAP("",
            LAYER("bg", PIT) LAYER("Ground", FLOOR) OBJECTS(
                "",
                "<object name='PlayerStart' x='15' y='30'/><object name='hero' x='35' y='39'/>")),
        "....../....../.S..../#####.", "a spawn or slime is left out");
}

TEST(one_message_holds_every_doubt) {
    const char *map =
        MAP("<tile id='1' type='floor_spike'/>",
            LAYER("a", FLOOR) LAYER("b", LEDGE) OBJECTS(
                "c", "<object id='3' name='penguin-spawn'/><object id='4' name='penguin-spawn'/>"));
    const char *parts[] = {"'floor_spike' is unclear", "object 3: 'penguin-spawn' is unclear",
                           "layers 'a', 'b', 'c'", "check-map lists 1 more"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) expect_refusal(map, parts[i]);
    assert_contains(report.text, "object 4: 'penguin-spawn'");
}

TEST(the_cure_for_an_unclear_map_gives_the_right_one) {
#define MARKED TILE("0", PROPERTY("collides", "true"))
    expect_refusal(MAP(MARKED, LAYER("Background", LEDGE) LAYER("Foreground", FLOOR_IN_SKY)),
                   "players stand on to 'ground'");
    expect_map(MAP(MARKED, LAYER("Background", LEDGE) LAYER("ground", FLOOR_IN_SKY)), JUST_FLOOR);
    expect_refusal(MAP("", LAYER("a", LEDGE) LAYER("b", FLOOR_AND_TREE) OBJECTS("c", OVER_FLOOR)),
                   "players stand on to 'ground'");
    expect_map(MAP("", LAYER("a", LEDGE) LAYER("b", FLOOR_AND_TREE) OBJECTS("ground", OVER_FLOOR)),
               JUST_FLOOR);
    expect_guess(MAP("", LAYER("", FLOOR_IN_SKY)), "....../######/######/######/######",
                 "give the ground's tiles the property 'collides'");
    expect_map(MAP(MARKED, LAYER("", FLOOR_IN_SKY)), JUST_FLOOR);
}

TEST(a_few_boxes_among_many_tiles_are_not_all_of_the_ground) {
    expect_map(MAP(TILE("1", BOX), LAYER("main", AIR AIR "1,1,1,2,1,0, 1,1,1,1,1,1")),
               "....../....../#####./######");
}

TEST(a_word_for_a_collider_adds_nothing_to_a_name) {
#define PIT_OF(name) OBJECTS(name, "<object x='40' y='30' width='20' height='10'/>")
    const char *maps[] = {MAP("", LAYER("Ground", FLOOR) PIT_OF("SpikeCol")),
                          MAP("", LAYER("Ground", FLOOR) PIT_OF("spike hitboxes"))};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        expect_guess(maps[i], "....../....../....../####^^", "spikes");
}

TEST(a_map_does_without_a_missing_tileset_where_its_layers_say_enough) {
#define LINKED(source) "<tileset firstgid='9' source='" source "'/>"
    expect_guess(MAP("", LINKED("gone.tsx") LAYER("solid", FLOOR)), JUST_FLOOR,
                 "1 missing tileset is taken to hold only pictures");
    expect_guess(MAP("", LINKED("gone.tsx") LAYER("", FLOOR)), JUST_FLOOR, "gone.tsx");
    const char *refused[] = {MAP("", LINKED("gone.tsx") LAYER("Ground", FLOOR_IN_SKY)),
                             MAP("", LINKED("gone.tsx") LAYER("a", FLOOR) LAYER("b", LEDGE)),
                             MAP("", LINKED("gone/ringout.tsx") LAYER("", FLOOR))};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        expect_refusal(refused[i], "copy the tileset there");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiles_property_says_what_is_solid_however_it_is_true),
        cmocka_unit_test(a_property_refines_a_solid_layer_but_no_other_own_name),
        cmocka_unit_test(a_usual_name_or_a_layers_property_marks_the_floor),
        cmocka_unit_test(scenery_stays_scenery_whatever_its_tiles_say),
        cmocka_unit_test(own_names_give_the_grid_that_they_always_gave),
        cmocka_unit_test(a_hazard_layer_is_spikes_but_never_replaces_own_ground),
        cmocka_unit_test(a_map_that_conventions_would_spoil_opens_as_before),
        cmocka_unit_test(objects_that_are_drawn_over_tiles_make_them_art),
        cmocka_unit_test(an_objects_class_refines_its_solid_layer),
        cmocka_unit_test(collision_shapes_count_only_where_nothing_else_does),
        cmocka_unit_test(polygons_lines_and_capsules_cover_what_tiled_draws),
        cmocka_unit_test(a_drawing_offset_moves_objects_but_only_gets_a_note_for_tiles),
        cmocka_unit_test(only_players_spawn),
        cmocka_unit_test(a_few_boxes_among_many_tiles_are_not_all_of_the_ground),
        cmocka_unit_test(a_word_for_a_collider_adds_nothing_to_a_name),
        cmocka_unit_test(a_map_does_without_a_missing_tileset_where_its_layers_say_enough),
        cmocka_unit_test(one_message_holds_every_doubt),
        cmocka_unit_test(the_cure_for_an_unclear_map_gives_the_right_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
