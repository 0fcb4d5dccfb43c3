#include "support/check.h"
#include "view/draw/painter.h"
#include "view/draw/theme.h"
#include "view/easel.h"

#include <math.h>

static const Color BLACK = HEX_RGB(0x000000), WHITE = HEX_RGB(0xFFFFFF);

static int32_t inked(Easel *easel) {
    return easel_count_other(easel, painter_canvas(easel->painter), BLACK);
}

static void paint_sampler(Painter *painter) {
    paint_gradient(painter, painter_canvas(painter), THEME.edge, THEME.well);
    paint_panel(painter, (Rect){40, 40, 880, 620});
    paint_text_at(painter, (Point){480, 110}, "Ringout 0123",
                  (TextStyle){72, THEME.accent, ALIGN_CENTER, true});
    const float sizes[] = {TEXT_SMALL, TEXT_BODY, TEXT_LARGE, TEXT_HEADING};
    for (int i = 0; i < 4; i++)
        paint_text(painter, (Rect){70, 180 + 50 * (float)i, 820, 50},
                   "Shove them off! Илья さくら Ελένη 192.168.1.10:7420",
                   (TextStyle){sizes[i], THEME.text, ALIGN_LEFT, i % 2});
    paint_key_cap(painter, (Point){70, 430}, "Space", TEXT_BODY);
    paint_ring(painter, (Point){300, 480}, 50, 8, THEME.good);
    paint_line(painter, (Point){400, 440}, (Point){520, 540}, 6, THEME.danger);
    paint_triangle(painter, (Point){600, 540}, (Point){650, 440}, (Point){700, 540}, THEME.warning);
}

TEST(the_canvas_holds_the_least_layout_in_any_window) {
    const int sizes[][2] = {{800, 600}, {1280, 720}, {300, 900}, {1, 1}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Easel easel = easel_open(sizes[i][0], sizes[i][1]);
        Rect canvas = painter_canvas(easel.painter);
        assert_true(canvas.w >= CANVAS_MIN_WIDTH && canvas.h >= CANVAS_MIN_HEIGHT);
        assert_between(canvas.w * painter_scale(easel.painter), sizes[i][0] - 0.1,
                       sizes[i][0] + 0.1);
        easel_close(&easel);
    }
}

TEST(rectangles_that_meet_leave_no_seam) {
    Easel easel = easel_open(800, 600);
    for (int i = 0; i < 100; i++)
        paint_rect(easel.painter, (Rect){(float)i * 7.3F, 0, 7.3F, 60}, WHITE);
    assert_int_equal(easel_count_other(&easel, (Rect){0, 0, 728, 59}, WHITE), 0);
    easel_close(&easel);
}

TEST(shapes_cover_their_area) {
    Easel easel = easel_open(1280, 720);
    paint_circle(easel.painter, (Point){200, 200}, 100, WHITE);
    assert_between(inked(&easel), 31416, 31416 + 630);
    easel_clear(&easel, BLACK);
    paint_triangle(easel.painter, (Point){10, 10}, (Point){210, 10}, (Point){10, 110}, WHITE);
    assert_between(inked(&easel), 10000, 10300);
    easel_clear(&easel, BLACK);
    paint_round_rect(easel.painter, (Rect){10, 10, 300, 200}, 50, WHITE);
    assert_between(inked(&easel), 57854, 57854 + 320);
    easel_close(&easel);
}

TEST(clips_nest) {
    Easel easel = easel_open(1280, 720);
    painter_push_clip(easel.painter, (Rect){0, 0, 100, 100});
    painter_push_clip(easel.painter, (Rect){60, 80, 100, 100});
    paint_circle(easel.painter, (Point){80, 90}, 300, WHITE);
    assert_int_equal(inked(&easel), 40 * 20);
    painter_pop_clip(easel.painter);
    paint_rect(easel.painter, painter_canvas(easel.painter), WHITE);
    assert_int_equal(inked(&easel), 100 * 100);
    easel_close(&easel);
}

TEST(a_device_reset_drops_every_texture_and_the_picture_comes_back) {
    Easel easel = easel_open(1280, 720);
    paint_sampler(easel.painter);
    easel_save(&easel, "sampler");
    uint64_t before = easel_hash(&easel, painter_canvas(easel.painter));
    assert_true(sprites_bytes(painter_sprites(easel.painter)) > 0);
    painter_reset(easel.painter);
    assert_int_equal(sprites_bytes(painter_sprites(easel.painter)), 0);
    easel_clear(&easel, BLACK);
    paint_sampler(easel.painter);
    assert_int_equal(easel_hash(&easel, painter_canvas(easel.painter)), before);
    easel_close(&easel);
}

TEST(shapes_at_no_real_place_draw_nothing) {
    Easel easel = easel_open(320, 240);
    const float places[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        Point at = {places[i], places[i]}, near = {places[i] + 5, places[i] + 9};
        Rect rect = {at.x, at.y, 50, 50};
        paint_rect(easel.painter, rect, WHITE);
        paint_panel(easel.painter, rect);
        paint_gradient(easel.painter, rect, WHITE, WHITE);
        paint_circle(easel.painter, at, 20, WHITE);
        paint_line(easel.painter, at, near, 3, WHITE);
        paint_triangle(easel.painter, at, near, at, WHITE);
        paint_paragraph(easel.painter, rect, "lost", (TextStyle){20, WHITE, ALIGN_LEFT, true});
    }
    assert_int_equal(inked(&easel), 0);
    easel_close(&easel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_canvas_holds_the_least_layout_in_any_window),
        cmocka_unit_test(rectangles_that_meet_leave_no_seam),
        cmocka_unit_test(shapes_cover_their_area),
        cmocka_unit_test(clips_nest),
        cmocka_unit_test(a_device_reset_drops_every_texture_and_the_picture_comes_back),
        cmocka_unit_test(shapes_at_no_real_place_draw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
