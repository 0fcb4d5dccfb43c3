/* Checks each row of TILE_TABLE, and all that must follow from it. */
#include "import/map_file.h"
#include "maps/reading.h"
#include "wire/golden.h"
#include "wire/match_assets.h"

#include <stdio.h>

#define DOCS TESTS_DIR "/../docs/"

static const TileRule *const RULES_END = TILE_RULES + TILE_COUNT;

static void expect(const TileRule *rule, bool holds, const char *otherwise) {
    if (!holds) fail_msg("the tile '%s' %s", rule->name, otherwise);
}

TEST(the_tiles_of_version_1_keep_their_numbers_and_no_other_claims_that_version) {
    static const char RELEASED[] = ".#=^~*SRBHm";
    for (const TileRule *rule = TILE_RULES; rule < RULES_END; rule++) {
        size_t tile = (size_t)(rule - TILE_RULES);
        if (tile < strlen(RELEASED))
            expect(rule,
                   rule->glyph == RELEASED[tile] && rule->protocol == 1 && rule->stand_in == tile,
                   "is in the place of a released one");
        else
            expect(rule, rule->protocol > 1, "is not in protocol 1");
    }
}

TEST(each_row_is_distinct_and_has_rules_that_the_simulation_can_follow) {
    for (const TileRule *rule = TILE_RULES; rule < RULES_END; rule++) {
        for (const TileRule *other = TILE_RULES; other < rule; other++)
            expect(rule, rule->glyph != other->glyph && strcmp(rule->name, other->name) != 0,
                   "has the glyph or the name of another");
        expect(rule, rule->glyph > ' ' && rule->glyph <= '~', "needs a visible ASCII glyph");
        expect(rule, rule->has_top || !(rule->solid || rule->slippery || rule->bounces),
               "needs has_top for its other rules");
        expect(rule, !(rule->rings_out && rule->has_top),
               "stops bodies before it can ring them out");
        expect(rule, !(rule->is_mark && (rule->has_top || rule->rings_out)),
               "is a mark, which nobody sees, and yet acts on bodies");
    }
}

TEST(a_stand_in_is_a_tile_of_version_1_that_blocks_and_rings_out_alike) {
    for (const TileRule *rule = TILE_RULES; rule < RULES_END; rule++) {
        const TileRule *stand_in = &TILE_RULES[rule->stand_in];
        expect(rule, stand_in->protocol == 1, "has a stand-in that 1.0 does not know");
        expect(rule, stand_in->solid == rule->solid && stand_in->has_top == rule->has_top,
               "does not block as its stand-in does");
        expect(rule, stand_in->rings_out == rule->rings_out,
               "does not ring out as its stand-in does");
    }
}

static MatchAssets decode(const uint8_t *bytes, size_t size) {
    MatchAssets assets;
    require(match_assets_from_bytes(&assets, bytes, size, PROTOCOL_MAX, &(Error){0}));
    return assets;
}

TEST(each_tile_reaches_a_client_and_the_part_that_1_0_reads_has_its_stand_in) {
    Tuning tuning = tuning_default();
    for (const TileRule *rule = TILE_RULES; rule < RULES_END; rule++) {
        uint8_t tile = (uint8_t)(rule - TILE_RULES);
        Stage stage = {.map = {.width = 1, .height = 1, .cells = &tile}};
        MatchAssets sent;
        require(
            match_assets_from_stage(&sent, &stage, &tuning, (Cadence){2, .fall = 4}, &(Error){0}));
        MatchAssets today = decode(sent.bytes, sent.size);
        assert_int_equal(today.stage.map.cells[0], tile);
        /* For one cell, the second layer is its tag and one run. */
        MatchAssets released = decode(sent.bytes, sent.size - (rule->protocol > 1 ? 2 : 0));
        assert_int_equal(released.stage.map.cells[0], rule->stand_in);
        match_assets_free(&sent);
        match_assets_free(&today);
        match_assets_free(&released);
    }
}

TEST(the_second_layer_replaces_stand_ins_only_with_tiles_that_are_known) {
    Golden bytes = golden("00 03 01 00 02 04 00  41  01 00 04 1f");
    MatchAssets assets = decode(bytes.bytes, bytes.size);
    assert_golden(assets.stage.map.cells, 3, "01 04 01");
    match_assets_free(&assets);
    assert_false(
        match_assets_from_bytes(&assets, bytes.bytes, bytes.size - 1, PROTOCOL_MAX, &(Error){0}));
}

TEST(a_tiled_layer_of_a_tiles_name_imports_as_that_tile) {
    Tuning tuning = tuning_default();
    for (const TileRule *rule = TILE_RULES; rule < RULES_END; rule++) {
        char text[512];
        snprintf(
            text, sizeof text,
            "<map orientation='orthogonal' width='2' height='2' tilewidth='20' tileheight='20'>"
            "<tileset firstgid='1'/>"
            "<layer name='solid' width='2' height='2'><data encoding='csv'>0,0,1,1</data></layer>"
            "<layer name='%s' width='2' height='2'><data encoding='csv'>1,0,0,0</data></layer>"
            "<layer name='spawn' width='2' height='2'><data encoding='csv'>0,1,0,0</data></layer>"
            "</map>",
            rule->name);
        Stage stage;
        Error error;
        if (!map_file_parse(&stage, (const uint8_t *)text, strlen(text), "f.tmx", &(LinkedFiles){0},
                            &tuning, &(MapReport){0}, &error))
            fail_msg("%s: %s", rule->name, error.text);
        assert_int_equal(stage.map.cells[0], rule - TILE_RULES);
        stage_free(&stage);
    }
}

/* Whether one row of a table has the glyph in its first cell and the name in its second. */
static bool manual_lists(const char *manual, const TileRule *rule) {
    char glyph[] = {'`', rule->glyph, '`', '\0'};
    char name[64];
    snprintf(name, sizeof name, "`%s`", rule->name);
    for (const char *row = manual; (row = strstr(row, "\n| `")); row++) {
        char glyphs[64], names[256];
        if (sscanf(row, "\n|%63[^|]|%255[^|]", glyphs, names) == 2 && strstr(glyphs, glyph) &&
            strstr(names, name))
            return true;
    }
    return false;
}

TEST(the_manual_lists_each_tile) {
    char *manual = fixture_text(DOCS "maps.md");
    for (const TileRule *rule = TILE_RULES; rule < RULES_END; rule++)
        expect(rule, manual_lists(manual, rule), "is not in docs/maps.md's table");
    free(manual);
}

/* A PNG's width and height are at fixed places, most significant byte first. */
static int32_t tiles_in_picture(const char *path, int32_t tile_side) {
    uint8_t header[24];
    FILE *file = fopen(path, "rb");
    require(file);
    size_t read = fread(header, sizeof header, 1, file);
    fclose(file);
    require(read == 1);
    return ((header[18] << 8 | header[19]) / tile_side) *
           ((header[22] << 8 | header[23]) / tile_side);
}

TEST(the_tileset_for_tiled_offers_each_tile) {
    char *tileset = fixture_text(DOCS "tiled/ringout.tsx");
    for (int tile = TILE_EMPTY + 1; tile < TILE_COUNT; tile++) {
        const TileRule *rule = &TILE_RULES[tile];
        char element[96];
        snprintf(element, sizeof element, "<tile id=\"%d\" type=\"%s\"/>", tile - 1, rule->name);
        if (!strstr(tileset, element)) fail_msg("docs/tiled/ringout.tsx lacks %s", element);
        expect(rule, tile <= tiles_in_picture(DOCS "tiled/ringout.png", 20),
               "has no picture in docs/tiled/ringout.png");
    }
    free(tileset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_tiles_of_version_1_keep_their_numbers_and_no_other_claims_that_version),
        cmocka_unit_test(each_row_is_distinct_and_has_rules_that_the_simulation_can_follow),
        cmocka_unit_test(a_stand_in_is_a_tile_of_version_1_that_blocks_and_rings_out_alike),
        cmocka_unit_test(each_tile_reaches_a_client_and_the_part_that_1_0_reads_has_its_stand_in),
        cmocka_unit_test(the_second_layer_replaces_stand_ins_only_with_tiles_that_are_known),
        cmocka_unit_test(a_tiled_layer_of_a_tiles_name_imports_as_that_tile),
        cmocka_unit_test(the_manual_lists_each_tile),
        cmocka_unit_test(the_tileset_for_tiled_offers_each_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
