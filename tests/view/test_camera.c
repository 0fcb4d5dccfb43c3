#include "maps/builtin.h"
#include "support/check.h"
#include "view/art/palette.h"
#include "view/draw/theme.h"
#include "view/exhibition.h"
#include "view/world/camera.h"
#include "view/world/shot.h"

#include <math.h>

static Exhibition *open_empty(const char *map, int width, int height) {
    Exhibition *show = exhibition_open((Billing){width, height, map, MODE_BRAWL, false, 4});
    exhibition_clear_stage(show);
    return show;
}

static Point middle_of(const Figure *figure) {
    return (Point){figure->x + 9, figure->y + 15};
}

static bool sees(const Exhibition *show, const Figure *figure) {
    return rect_holds(rect_inset(world_view_visible(show->world_view), 20), middle_of(figure));
}

static Rect settle(Exhibition *show, Micros time) {
    for (; time > 0; time -= SECOND / 2) exhibition_draw(show, SECOND / 2);
    return world_view_visible(show->world_view);
}

static int32_t seat_pixels(Exhibition *show, int32_t seat, Rect area) {
    Costume costume = scene_costume_of(show->scene, show->scene->own_slots[seat]);
    return easel_count(&show->easel, area, costume_tag_color(costume));
}

TEST(a_small_map_is_framed_whole_under_the_bar_in_any_window) {
    const int sizes[][2] = {{800, 600}, {1280, 720}, {1720, 480}, {480, 900}};
    const char *const maps[] = {"ring", "corners", "hill"};
    for (size_t i = 0; i < 12; i++) {
        Exhibition *show = open_empty(maps[i % 3], sizes[i / 3][0], sizes[i / 3][1]);
        exhibition_place(show, 0, 2, 2);
        exhibition_draw(show, 0);
        Rect seen = world_view_visible(show->world_view),
             canvas = painter_canvas(show->easel.painter);
        float units = canvas.w / seen.w, bar = CAMERA_TOP_BAR / units;
        float width = 20 * (float)show->played.map.width,
              height = 20 * (float)show->played.map.height;
        assert_between(rect_middle(seen).x, width / 2 - 2, width / 2 + 2);
        assert_true(seen.w >= width && seen.y + bar <= 1 && seen.y + seen.h >= height - 1);
        float under_spikes = strcmp(maps[i % 3], "corners") == 0 ? 40 : 0;
        assert_between(fmaxf(width / seen.w, (height + under_spikes) / (seen.h - bar)), 0.88,
                       1.001);

        exhibition_place(show, 0, 30, 15);
        Rect later = settle(show, SECOND / 2);
        assert_memory_equal(&later, &seen, sizeof seen);
        exhibition_close(show);
    }
}

TEST(on_a_large_map_it_glides_after_ones_own_player) {
    Exhibition *show = open_empty("colosseum", 640, 360);
    Figure *own = exhibition_place(show, 0, 100, 30);
    exhibition_draw(show, 0);
    Rect seen = world_view_visible(show->world_view);
    assert_between(seen.w, 600, 1100);
    assert_between(rect_middle(seen).x - middle_of(own).x, -2, 2);

    own->x += 200;
    exhibition_draw(show, FRAME_TIME);
    assert_between(world_view_visible(show->world_view).x - seen.x, 5, 60);
    assert_between(settle(show, 2 * SECOND).x - seen.x, 197, 203);
    exhibition_close(show);
}

TEST(it_keeps_up_with_the_fastest_fall) {
    Exhibition *show = open_empty("colosseum", 320, 180);
    Figure *own = exhibition_place(show, 0, 100, 0);
    for (int tick = 0; tick < 60; tick++) {
        own->y += pixels_of(show->scene->tuning->max_speed);
        exhibition_draw(show, FRAME_TIME);
        assert_true(sees(show, own));
    }
    exhibition_close(show);
}

TEST(it_stops_at_the_edge_of_the_map) {
    Exhibition *show = open_empty("colosseum", 640, 360);
    float height = 20 * (float)show->played.map.height;
    exhibition_place(show, 0, 0, (float)show->played.map.height - 1);
    Rect seen = settle(show, SECOND);
    assert_between(seen.x, -62, 0);
    assert_between(seen.y + seen.h, height - 2, height + 2);
    exhibition_close(show);
}

TEST(a_floor_on_the_last_row_is_kept_above_the_seat_cards) {
    const char *const maps[] = {"ring", "colosseum"};
    for (size_t i = 0; i < 2; i++) {
        Exhibition *show = open_empty(maps[i], 640, 360);
        TileMap *map = &show->confirmed.assets.stage.map;
        size_t above = (size_t)map->width * (size_t)(map->height - 1);
        memset(map->cells, TILE_EMPTY, above);
        memset(map->cells + above, TILE_SOLID, (size_t)map->width);
        exhibition_place(show, 0, 15, (float)map->height - 1);
        Rect seen = settle(show, SECOND);
        float units = painter_canvas(show->easel.painter).h / seen.h;
        assert_between((seen.y + seen.h - 20 * (float)(map->height - 1)) * units, 85, 130);
        exhibition_close(show);
    }
}

TEST(it_widens_for_all_local_players_and_closes_in_again) {
    Exhibition *show = open_empty("colosseum", 640, 360);
    show->scene->own_slots[2] = 3;
    Figure *first = exhibition_place(show, 0, 100, 30),
           *second = exhibition_place(show, 3, 103, 30);
    float close = settle(show, SECOND).w;
    exhibition_place(show, 3, 200, 10);
    assert_true(settle(show, 2 * SECOND).w > 2 * close);
    assert_true(sees(show, first) && sees(show, second));
    exhibition_place(show, 3, 103, 30);
    assert_between(settle(show, 3 * SECOND).w, close, close);
    exhibition_close(show);
}

TEST(tiles_leave_no_seam_while_it_zooms) {
    Exhibition *show = open_empty("colosseum", 640, 360);
    TileMap *map = &show->confirmed.assets.stage.map;
    memset(map->cells, TILE_SOLID, (size_t)map->width * (size_t)map->height);
    show->options.bare = true;
    show->scene->own_slots[1] = 1;
    exhibition_place(show, 0, 100, 30);
    float close = settle(show, SECOND).w;
    exhibition_place(show, 1, 150, 30);
    Color rock = PALETTES[BACKDROP_MOUNTAINS].rock_core;
    for (int frame = 0; frame < 10; frame++) {
        exhibition_draw(show, FRAME_TIME);
        /* Rock is nowhere as blue as the sky behind it. */
        for (int x = 0; x < 1280; x += 2)
            assert_true(easel_color_at(&show->easel, (Point){(float)x, 200}).b < rock.b + 15);
    }
    assert_between(world_view_visible(show->world_view).w / close, 1.1, 1.5);
    exhibition_close(show);
}

TEST(it_follows_whom_a_spectator_picks) {
    Exhibition *show = open_empty("colosseum", 640, 360);
    Figure *own = exhibition_place(show, 0, 20, 30), *picked = exhibition_place(show, 2, 220, 10);
    show->options.follow_slot = 2;
    settle(show, 2 * SECOND);
    assert_true(sees(show, picked) && !sees(show, own));
    exhibition_close(show);
}

TEST(it_waits_for_a_respawn_and_then_turns_to_the_action) {
    Exhibition *show = open_empty("colosseum", 640, 360);
    Figure *own = exhibition_place(show, 0, 20, 30);
    exhibition_place(show, 1, 120, 30);
    Figure *fighter = exhibition_place(show, 2, 220, 10);
    exhibition_place(show, 3, 221, 10);
    settle(show, SECOND);
    own->visible = false;
    settle(show, 2 * SECOND);
    assert_true(sees(show, own));
    settle(show, 3 * SECOND);
    assert_true(sees(show, fighter));
    exhibition_close(show);
}

TEST(a_marker_points_to_ones_own_player_beyond_the_picture) {
    Exhibition *show = open_empty("ring", 1280, 720);
    const Rect top = {560, CAMERA_TOP_BAR, 160, 70}, right = {1200, 200, 80, 400};
    exhibition_place(show, 0, 15.5F, 11);
    settle(show, SECOND);
    assert_int_equal(seat_pixels(show, 0, top) + seat_pixels(show, 0, right), 0);
    exhibition_place(show, 0, 15.5F, -20);
    exhibition_draw(show, 0);
    assert_between(seat_pixels(show, 0, top), 500, 2000);
    exhibition_place(show, 0, 60, 8);
    exhibition_draw(show, 0);
    assert_between(seat_pixels(show, 0, right), 500, 2000);
    exhibition_close(show);
}

TEST(markers_point_to_the_hill_and_to_others) {
    Exhibition *show = open_empty("colosseum", 1280, 720);
    const Rect left = {0, 0, 40, 720}, right = {1200, 0, 80, 720};
    exhibition_place(show, 0, 60, 34);
    exhibition_place(show, 1, 10, 34);
    settle(show, SECOND);
    assert_true(easel_count(&show->easel, left, theme_player_color(1)) > 80);
    assert_int_equal(easel_count(&show->easel, right, THEME.accent), 0);
    show->board->status.mode = MODE_HILL;
    exhibition_draw(show, 0);
    assert_true(easel_count(&show->easel, right, THEME.accent) > 200);
    exhibition_close(show);
}

TEST(no_spikes_lie_under_the_seats_cards) {
    const float cards_height = 60;
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Exhibition *show = open_empty(builtin_map_at(i)->id, 422, 195);
        const TileMap *map = &show->played.map;
        for (int32_t height = 540; height <= CANVAS_MIN_HEIGHT; height += 180) {
            painter_set_min_height(show->easel.painter, (float)height);
            for (int32_t cell = map->width * map->height - 1; cell >= 0; cell--) {
                if (map->cells[cell] != TILE_SPIKES) continue;
                int32_t row = cell / map->width;
                exhibition_place(show, 0, (float)(cell % map->width), (float)row);
                world_view_reset(show->world_view);
                world_view_draw(show->world_view, show->easel.painter, show->scene, &show->options);
                Rect seen = world_view_visible(show->world_view);
                float below = (seen.y + seen.h - 20 * (float)(row + 1)) * (float)height / seen.h;
                if (below < cards_height)
                    fail_msg("%s: only %.0f units", show->played.name, (double)below);
                break;
            }
        }
        exhibition_close(show);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_spikes_lie_under_the_seats_cards),
        cmocka_unit_test(a_small_map_is_framed_whole_under_the_bar_in_any_window),
        cmocka_unit_test(on_a_large_map_it_glides_after_ones_own_player),
        cmocka_unit_test(it_keeps_up_with_the_fastest_fall),
        cmocka_unit_test(it_stops_at_the_edge_of_the_map),
        cmocka_unit_test(a_floor_on_the_last_row_is_kept_above_the_seat_cards),
        cmocka_unit_test(it_widens_for_all_local_players_and_closes_in_again),
        cmocka_unit_test(tiles_leave_no_seam_while_it_zooms),
        cmocka_unit_test(it_follows_whom_a_spectator_picks),
        cmocka_unit_test(it_waits_for_a_respawn_and_then_turns_to_the_action),
        cmocka_unit_test(a_marker_points_to_ones_own_player_beyond_the_picture),
        cmocka_unit_test(markers_point_to_the_hill_and_to_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
