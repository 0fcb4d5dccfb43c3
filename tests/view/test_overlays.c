/* What the world view draws over the bodies: names, stagger meters and the minimap. */
#include "view/draw/theme.h"
#include "view/on_the_ring.h"
#include "view/world/minimap.h"

#include <stdio.h>

static uint64_t settled_picture(void) {
    for (int frame = 0; frame < 4; frame++) exhibition_draw(show, SECOND);
    return picture_after(0);
}

TEST(the_names_of_bodies_that_touch_all_show) {
    for (int32_t slot = 0; slot < 4; slot++) {
        exhibition_place(show, slot, 15 + 0.9F * (float)slot, 11);
        snprintf(show->board->players[slot].name, PLAYER_NAME_SIZE, "Dumpling %d", (int)slot);
    }
    uint64_t pictures[4] = {settled_picture()};
    easel_save(&show->easel, "touching-names");
    for (int32_t slot = 1; slot < 4; slot++) {
        show->board->players[slot].name[0] = 'B';
        pictures[slot] = picture_after(0);
    }
    assert_all_differ(pictures, 4);
}

TEST(a_meter_shows_each_count_of_hits_and_none_shows_if_that_is_unknown_or_0) {
    Figure *figure = exhibition_place(show, 1, 16, 11);
    figure->knows_hits = false;
    uint64_t pictures[STAGGER_METER_HITS + 1] = {settled_picture()};
    figure->hits = 3;
    assert_int_equal(picture_after(0), pictures[0]);
    figure->knows_hits = true;
    figure->hits = 0;
    assert_int_equal(picture_after(0), pictures[0]);
    for (figure->hits = 1; figure->hits <= STAGGER_METER_HITS; figure->hits++)
        pictures[figure->hits] = picture_after(0);
    assert_all_differ(pictures, STAGGER_METER_HITS + 1);

    show->confirmed.assets.tuning.stagger_ticks = 0;
    assert_int_equal(picture_after(0), pictures[0]);
}

static bool minimap_shows_a_far_player(int32_t columns, int32_t rows) {
    replace_map(columns, rows, TILE_EMPTY);
    exhibition_clear_stage(show);
    exhibition_place(show, 0, 2, 2);
    settled_picture();
    Rect box = minimap_box(&show->scene->stage->map);
    uint64_t without = easel_hash(&show->easel, box);
    exhibition_place(show, 1, (float)columns * 0.9F, (float)rows * 0.9F);
    exhibition_draw(show, 0);
    return easel_hash(&show->easel, box) != without;
}

TEST(only_a_map_that_is_larger_than_the_view_has_a_minimap) {
    assert_false(minimap_shows_a_far_player(32, 18));
    assert_true(minimap_shows_a_far_player(200, 18));
    assert_true(minimap_shows_a_far_player(32, 100));
}

TEST(the_minimap_fades_before_a_body_gets_behind_it) {
    replace_map(200, 40, TILE_SOLID);
    exhibition_clear_stage(show);
    exhibition_place(show, 0, 100, 20);
    settled_picture();
    Rect box = minimap_box(&show->scene->stage->map), seen = world_view_visible(show->world_view);
    assert_true(easel_count(&show->easel, box, THEME.text_dim) > 100);
    float tiles_per_unit = seen.w / 20 / painter_canvas(show->easel.painter).w;
    exhibition_place(show, 1, seen.x / 20 + rect_middle(box).x * tiles_per_unit,
                     seen.y / 20 + rect_middle(box).y * tiles_per_unit);
    settled_picture();
    assert_int_equal(easel_count(&show->easel, box, THEME.text_dim), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_THE_RING(the_names_of_bodies_that_touch_all_show),
        ON_THE_RING(a_meter_shows_each_count_of_hits_and_none_shows_if_that_is_unknown_or_0),
        ON_THE_RING(only_a_map_that_is_larger_than_the_view_has_a_minimap),
        ON_THE_RING(the_minimap_fades_before_a_body_gets_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
