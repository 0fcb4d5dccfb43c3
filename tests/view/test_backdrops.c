#include "maps/builtin.h"
#include "support/check.h"
#include "view/art/sky.h"
#include "view/art/tile_art.h"
#include "view/draw/theme.h"
#include "view/exhibition.h"
#include "view/vision.h"

#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 360, COLUMNS = 80, ROWS = 45, SAMPLES = COLUMNS * ROWS };

typedef struct {
    Color at[SAMPLES];
} Samples;

static Samples samples_of(Easel *easel) {
    Samples samples;
    Rect canvas = painter_canvas(easel->painter);
    for (int32_t i = 0; i < SAMPLES; i++) {
        int32_t row = i / COLUMNS, column = i % COLUMNS;
        samples.at[i] = easel_color_at(
            easel, (Point){canvas.w * (float)column / COLUMNS, canvas.h * (float)row / ROWS});
    }
    return samples;
}

static Samples samples_of_sky(Backdrop backdrop) {
    Easel easel = easel_open(WIDTH, HEIGHT);
    sky_draw(easel.painter, &(Outlook){.backdrop = backdrop});
    Samples samples = samples_of(&easel);
    easel_close(&easel);
    return samples;
}

static double share_near(const Samples *samples, Color color, int vision, double within) {
    int32_t count = 0;
    for (int32_t i = 0; i < SAMPLES; i++)
        count += difference(samples->at[i], color, vision) < within;
    return (double)count / SAMPLES;
}

TEST(the_blue_team_stands_out_against_every_backdrop) {
    for (Backdrop backdrop = 1; backdrop < BACKDROP_COUNT; backdrop++) {
        Samples sky = samples_of_sky(backdrop);
        for (int vision = 0; vision < VISION_COUNT; vision++) {
            double near = share_near(&sky, theme_team_color(TEAM_BLUE), vision, vision ? 20 : 40);
            if (near > 0.02)
                fail_msg("with %s, %.0f%% of backdrop %d is near the blue", VISIONS[vision].name,
                         100 * near, (int)backdrop);
        }
        assert_between(share_near(&sky, theme_team_color(TEAM_RED), 0, 30), 0, 0.02);
    }
}

TEST(the_blue_team_stands_out_against_ice) {
    uint8_t cells[] = {TILE_EMPTY, TILE_ICE, TILE_EMPTY};
    TileLook look = tile_look_at(&(TileMap){.width = 1, .height = 3, .cells = cells}, 0, 1,
                                 BACKDROP_AURORA, 40);
    Sketch tile = {0};
    require(tile_sketch(&tile, &look));
    for (int32_t i = 0; i < tile.width * tile.height; i++)
        if (tile.pixels[i] >> 24 == 255)
            assert_between(difference(HEX_COLOR(tile.pixels[i]), theme_team_color(TEAM_BLUE), 0),
                           35, 200);
    sketch_close(&tile);
}

/* Whether the colour changes sharply to the right of a sample, which a new palette would keep. */
static bool is_edge(const Samples *samples, int32_t i) {
    return difference(samples->at[i], samples->at[(i + 1) % SAMPLES], 0) > 3;
}

TEST(no_backdrop_is_another_in_other_colours) {
    static Samples skies[BACKDROP_COUNT];
    for (Backdrop a = 1; a < BACKDROP_COUNT; a++) {
        skies[a] = samples_of_sky(a);
        for (Backdrop b = 1; b < a; b++) {
            int32_t both = 0, either = 0;
            for (int32_t i = 0; i < SAMPLES; i++) {
                both += is_edge(&skies[a], i) && is_edge(&skies[b], i);
                either += is_edge(&skies[a], i) || is_edge(&skies[b], i);
            }
            assert_between((double)both / either, 0, 0.4);
        }
    }
}

static int32_t tallest_flat_band(const Samples *samples) {
    int32_t tallest = 0;
    for (int32_t i = 0, first = 0; i < SAMPLES; i++) {
        if (difference(samples->at[i], samples->at[first], 0) > 0) first = i;
        tallest = int_max(tallest, (i + 1 - first) / COLUMNS);
    }
    return tallest;
}

TEST(a_map_of_seven_rows_leaves_no_flat_band) {
    Exhibition *show = exhibition_open((Billing){1280, 720, "ring", MODE_BRAWL, true, 4});
    Stage *stage = &show->confirmed.assets.stage;
    stage->map.height = 7;
    memset(stage->map.cells, TILE_EMPTY, (size_t)stage->map.width * 7);
    uint8_t *floor = stage->map.cells + (ptrdiff_t)stage->map.width * 4;
    memset(floor + 6, TILE_SOLID, 20);
    memset(floor + 16, TILE_ICE, 10);
    uint64_t last_picture = 0;
    for (stage->backdrop = 1; stage->backdrop < BACKDROP_COUNT; stage->backdrop++) {
        exhibition_clear_stage(show);
        for (int32_t body = 0; body < 4; body++)
            exhibition_place(show, body, 8 + 5 * (float)body, 3);
        exhibition_draw(show, FRAME_TIME);
        easel_save(&show->easel, BACKDROP_NAMES[stage->backdrop]);
        Samples picture = samples_of(&show->easel);
        assert_between(tallest_flat_band(&picture), 0, ROWS / 10.0);
        uint64_t hash = easel_hash(&show->easel, (Rect){0, 0, 100, 100});
        assert_int_not_equal(hash, last_picture);
        last_picture = hash;
    }
    exhibition_close(show);
}

TEST(the_built_in_maps_use_every_backdrop) {
    bool used[BACKDROP_COUNT] = {0};
    Tuning tuning = tuning_default();
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Stage stage;
        require(builtin_map_load(&stage, builtin_map_at(i), &tuning, &(Error){0}));
        used[backdrop_of(&stage.map, stage.backdrop)] = true;
        stage_free(&stage);
    }
    for (Backdrop backdrop = 1; backdrop < BACKDROP_COUNT; backdrop++)
        if (!used[backdrop]) fail_msg("no map has %s", BACKDROP_NAMES[backdrop]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blue_team_stands_out_against_every_backdrop),
        cmocka_unit_test(the_blue_team_stands_out_against_ice),
        cmocka_unit_test(no_backdrop_is_another_in_other_colours),
        cmocka_unit_test(the_built_in_maps_use_every_backdrop),
        cmocka_unit_test(a_map_of_seven_rows_leaves_no_flat_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
