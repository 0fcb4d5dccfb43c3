#include "importing.h"

#include "import/json_outline.h"

enum { CELLS = TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE };

/* `head`, then `count` times `item`, then `tail`. The caller frees it. */
static char *repeated(const char *head, const char *item, size_t count, const char *tail) {
    char *text = malloc(strlen(head) + count * strlen(item) + strlen(tail) + 1);
    require(text);
    char *end = text + sprintf(text, "%s", head);
    for (size_t i = 0; i < count; i++)
        for (const char *at = item; *at; at++) *end++ = *at;
    sprintf(end, "%s", tail);
    return text;
}

TEST(the_cells_of_a_json_layer_never_reach_the_parser) {
    char *text =
        repeated("{\"a\":\"\\\"data\\\":[1]\",\"data\" : [\n", "0, ", CELLS, "7],\n\"b\":[1]}");
    MapMemory memory = {0};
    JsonOutline outline;
    require(json_outline_make(&outline, text, &memory, &(Error){""}));
    assert_string_equal(
        outline.text,
        "{\"a\":\"\\\"data\\\":[1]\",\"data\" : {\"place in file\":29}\n,\n\"b\":[1]}");
    assert_in_range(memory.used, 1, 4096);
    json_outline_free(&outline, &memory);
    assert_int_equal(memory.used, 0);
    free(text);
}

TEST(lifted_cells_are_still_checked) {
#define LAYER(members)                                                                             \
    "{\"width\":1,\"height\":2,\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"width\":1,"         \
    "\"height\":2," members "}]}"
    expect_map(LAYER("\"encoding\":\"base64\",\"data\":\"AAAAAP\\/\\/AAA=\""), "./#");
    expect_refusal(LAYER("\"data\":[0,\n1,]"), "test.x:2: the JSON is damaged");
    expect_refusal(LAYER("\"data\":[0,\n1],\n\"a\":"), "test.x:3: the JSON is damaged");
    expect_refusal(LAYER("\"data\":{\"place in file\":99999}"), "there are 0 cells");
}

TEST(a_file_that_would_take_too_much_is_refused_with_the_cure) {
    char *text = repeated("{\"layers\":[", "{\"a\":1},", 240000, "{}]}");
    expect_refusal(text, "over 96 MiB of memory; save it as .tmx");
    free(text);
}

TEST(loaded_maps_count_once_however_often_they_are_shared) {
    Stage first, shared, equal;
    Error error;
    size_t before = stage_bytes_in_use();
    require(stage_init(&first, 100, 10, &error) && stage_init(&equal, 100, 10, &error));
    require(stage_share(&shared, &first, &error));
    equal.map.cells[0] = TILE_ICE;
    assert_false(stage_share_if_same(&equal, &first));
    equal.map.cells[0] = TILE_EMPTY;
    assert_true(stage_share_if_same(&equal, &first));
    stage_free(&first);
    stage_free(&equal);
    assert_int_equal(stage_bytes_in_use() - before, 1000);
    assert_int_equal(shared.map.cells[999], TILE_EMPTY);
    stage_free(&shared);
    assert_int_equal(stage_bytes_in_use(), before);
}

TEST(loaded_maps_leave_less_for_the_next) {
    enum { COUNT = (MAP_MEMORY_LIMIT - MAP_MEMORY_FOR_STAGE) / CELLS };
    static Stage loaded[COUNT];
    Stage stage;
    Error error;
    Tuning tuning = tuning_default();
    for (int i = 0; i < COUNT; i++)
        require(stage_init(&loaded[i], TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE, &error));
    assert_false(map_file_load(&stage, FIXTURES "arena-csv.tmx", &tuning, &error));
    assert_contains(error.text, "use fewer large maps");
    for (int i = 0; i < COUNT; i++) stage_free(&loaded[i]);
    assert_true(map_file_load(&stage, FIXTURES "arena-csv.tmx", &tuning, &error));
    stage_free(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cells_of_a_json_layer_never_reach_the_parser),
        cmocka_unit_test(lifted_cells_are_still_checked),
        cmocka_unit_test(a_file_that_would_take_too_much_is_refused_with_the_cure),
        cmocka_unit_test(loaded_maps_count_once_however_often_they_are_shared),
        cmocka_unit_test(loaded_maps_leave_less_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
