/* The grid's shortcuts against a look at every cell. */
#include "sim/grid.h"
#include "sim/rng.h"
#include "support/check.h"

enum { SIDE = 48 };

static void paint_some_rectangles(uint8_t *cells, Rng *rng) {
    for (int32_t left = rng_between(rng, 0, 6); left > 0; left--) {
        uint8_t tile = (uint8_t)rng_between(rng, 0, TILE_COUNT - 1);
        int32_t x = rng_between(rng, 0, SIDE - 1), y = rng_between(rng, 0, SIDE - 1);
        int32_t width = rng_between(rng, 1, SIDE - x), bottom = rng_between(rng, y, SIDE - 1);
        for (; y <= bottom; y++) memset(&cells[y * SIDE + x], tile, (size_t)width);
    }
}

TEST(a_box_over_many_tiny_tiles_has_the_traits_of_each) {
    Rng rng = {1};
    Tuning tuning = tuning_default();
    tuning.tile_size = PX(1);
    for (int round = 0; round < 5000; round++) {
        uint8_t cells[SIDE * SIDE] = {0};
        paint_some_rectangles(cells, &rng);
        TileMap map = {.width = SIDE, .height = SIDE, .cells = cells};
        int32_t width = rng_between(&rng, 1, 32), height = rng_between(&rng, 1, 32);
        int32_t left = rng_between(&rng, -8, SIDE), top = rng_between(&rng, -8, SIDE);
        tuning.body_width = PX(width);
        tuning.body_height = PX(height);
        Grid grid = grid_make(&map, &tuning);
        unsigned expected = 0;
        for (int32_t y = int_max(top, 0); y < int_min(top + height, SIDE); y++)
            for (int32_t x = int_max(left, 0); x < int_min(left + width, SIDE); x++)
                expected |= grid.traits[cells[y * SIDE + x]];
        assert_int_equal(grid_traits_within(&grid, PX(left), PX(top)), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_over_many_tiny_tiles_has_the_traits_of_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
