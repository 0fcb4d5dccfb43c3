/* A map's backdrop, from its file to a client. */
#include "import/map_file.h"
#include "maps/map_text.h"
#include "maps/reading.h"
#include "wire/match_assets.h"

#include <stdio.h>

static Stage stage;

static bool read_map(const char *header, const char *floor, Error *error) {
    char text[256];
    snprintf(text, sizeof text, "%s\nmap\n....\n.S..\n%s\nend\n", header, floor);
    stage_free(&stage);
    return map_text_read(&stage, text, "f", NULL, NULL, error);
}

static MatchAssets assets_of(const char *header, const char *floor) {
    Error error;
    Tuning tuning = tuning_default();
    MatchAssets assets;
    require(read_map(header, floor, &error) &&
            match_assets_from_stage(&assets, &stage, &tuning, cadence_for(&tuning, 30), &error));
    stage_free(&stage);
    return assets;
}

static Backdrop received(const MatchAssets *sent) {
    MatchAssets assets;
    require(match_assets_from_bytes(&assets, sent->bytes, sent->size, PROTOCOL_MAX, &(Error){0}));
    assert_memory_equal(assets.stage.map.cells, sent->stage.map.cells, 12);
    Backdrop backdrop = assets.stage.backdrop;
    match_assets_free(&assets);
    return backdrop;
}

TEST(it_travels_after_all_that_an_older_client_reads) {
    const char *const floors[] = {"####", "#<>#"};
    for (size_t i = 0; i < 2; i++) {
        MatchAssets plain = assets_of("", floors[i]), named = assets_of("Backdrop CITY", floors[i]);
        assert_int_equal(received(&plain), BACKDROP_UNNAMED);
        assert_int_equal(received(&named), BACKDROP_CITY);
        assert_int_equal(named.size, plain.size + 2);
        assert_memory_equal(named.bytes, plain.bytes, plain.size);
        assert_memory_equal(named.bytes + plain.size, "\2\6", 2);
        named.bytes[plain.size + 1] = BACKDROP_COUNT; /* as from a later release */
        assert_int_equal(received(&named), BACKDROP_UNNAMED);
        match_assets_free(&plain);
        match_assets_free(&named);
    }
}

TEST(a_misspelt_name_is_refused_with_the_right_one) {
    Error error;
    assert_false(read_map("backdrop forrest", "####", &error));
    assert_string_equal(error.text, "f:1: unknown backdrop 'forrest'; did you mean 'forest'?");
}

TEST(a_map_that_is_written_out_keeps_it) {
    char written[256] = "";
    FILE *file = tmpfile();
    require(file && read_map("backdrop cave", "####", &(Error){0}));
    map_file_write(&stage, file);
    rewind(file);
    assert_true(fread(written, 1, sizeof written - 1, file) > 0);
    fclose(file);
    stage_free(&stage);
    assert_non_null(strstr(written, "\nbackdrop cave\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_travels_after_all_that_an_older_client_reads),
        cmocka_unit_test(a_misspelt_name_is_refused_with_the_right_one),
        cmocka_unit_test(a_map_that_is_written_out_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
