#include "view/art/art.h"
#include "view/on_the_ring.h"

TEST(sixty_four_players_all_look_different) {
    uint64_t pictures[64];
    for (int32_t slot = 0; slot < 64; slot++) {
        easel_clear(&show->easel, UNPAINTED);
        paint_mascot(show->easel.painter, (Rect){50, 50, 36, 60},
                     (Mascot){.slot = slot, .walking = true}, 0);
        pictures[slot] = easel_hash(&show->easel, (Rect){0, 0, 140, 140});
    }
    assert_all_differ(pictures, 64);
}

TEST(the_teams_differ_in_outline) {
    int32_t covered[TEAM_COUNT] = {0};
    for (Team team = TEAM_RED; team <= TEAM_BLUE; team++) {
        easel_clear(&show->easel, UNPAINTED);
        paint_mascot(show->easel.painter, (Rect){200, 200, 180, 300}, (Mascot){.team = team}, 0);
        covered[team] = easel_count_other(&show->easel, (Rect){180, 150, 60, 60}, UNPAINTED);
    }
    assert_true(covered[TEAM_RED] > 200);
    assert_int_equal(covered[TEAM_BLUE], 0);
}

TEST(a_ledge_is_whole_tiles_in_the_middle_of_its_box) {
    easel_clear(&show->easel, UNPAINTED);
    paint_ledge(show->easel.painter, (Rect){100, 100, 220, 40});
    assert_int_equal(easel_count(&show->easel, (Rect){122, 100, 176, 40}, UNPAINTED), 0);
    assert_between(easel_count_other(&show->easel, canvas(), UNPAINTED), 100 * 20 - 32, 100 * 20);
}

TEST(a_thumbnail_fills_its_box_and_follows_the_map) {
    const Rect box = {100, 100, 400, 240};
    uint64_t pictures[3];
    for (int i = 0; i < 3; i++) {
        if (i == 1) show->confirmed.assets.stage.map.cells[0] = TILE_SOLID;
        if (i == 2) replace_map(TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE, TILE_SPIKES);
        easel_clear(&show->easel, UNPAINTED);
        paint_map_thumbnail(show->easel.painter, box, show->scene->stage);
        assert_between(easel_count_other(&show->easel, canvas(), UNPAINTED), 200 * 120 - 30,
                       200 * 120);
        pictures[i] = easel_hash(&show->easel, box);
    }
    assert_all_differ(pictures, 3);
}

TEST(the_backdrop_fills_any_window_and_the_logo_keeps_to_its_box) {
    const int sizes[][2] = {{801, 601}, {1700, 90}, {90, 1000}, {1, 1}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Easel easel = easel_open(sizes[i][0], sizes[i][1]);
        easel_clear(&easel, UNPAINTED);
        paint_backdrop(easel.painter, 1e7 * (double)i);
        assert_int_equal(easel_count(&easel, painter_canvas(easel.painter), UNPAINTED), 0);
        easel_close(&easel);
    }
    const Rect box = {100, 100, 800, 200};
    easel_clear(&show->easel, UNPAINTED);
    for (int step = 0; step < 8; step++) paint_logo(show->easel.painter, box, step * 0.25);
    int32_t inside = easel_count_other(&show->easel, box, UNPAINTED);
    assert_true(inside > 20000);
    assert_int_equal(easel_count_other(&show->easel, canvas(), UNPAINTED), inside);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_THE_RING(sixty_four_players_all_look_different),
        ON_THE_RING(the_teams_differ_in_outline),
        ON_THE_RING(a_ledge_is_whole_tiles_in_the_middle_of_its_box),
        ON_THE_RING(a_thumbnail_fills_its_box_and_follows_the_map),
        ON_THE_RING(the_backdrop_fills_any_window_and_the_logo_keeps_to_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
