/* on_the_ring.h: the fixture of the arena's tests: an empty ring in a small window. */
#pragma once

#include "support/check.h"
#include "view/exhibition.h"

#define ON_THE_RING(test) cmocka_unit_test_setup_teardown(test, open_ring, close_show)

/* No art has this colour. */
static const Color UNPAINTED = HEX_RGB(0xFF00FE);

static Exhibition *show;

static inline int open_ring(void **state __attribute__((unused))) {
    show = exhibition_open((Billing){640, 360, "ring", MODE_BRAWL, false, 64});
    exhibition_clear_stage(show);
    return 0;
}

static inline int close_show(void **state __attribute__((unused))) {
    exhibition_close(show);
    return 0;
}

static inline Rect canvas(void) {
    return painter_canvas(show->easel.painter);
}

static inline uint64_t picture_after(Micros elapsed) {
    exhibition_draw(show, elapsed);
    return easel_hash(&show->easel, canvas());
}

/* Some tiles of the stage, as last drawn. */
static inline Rect tiles(float column, float row, float width, float height) {
    Rect seen = world_view_visible(show->world_view);
    float units = canvas().w / seen.w;
    return (Rect){(20 * column - seen.x) * units, (20 * row - seen.y) * units, 20 * width * units,
                  20 * height * units};
}

static inline void assert_all_differ(const uint64_t *pictures, int count) {
    for (int a = 0; a < count; a++)
        for (int b = 0; b < a; b++)
            if (pictures[a] == pictures[b]) fail_msg("pictures %d and %d are the same", b, a);
}

static inline void assert_fills_the_canvas(void) {
    easel_clear(&show->easel, UNPAINTED);
    exhibition_draw(show, FRAME_TIME);
    assert_int_equal(easel_count(&show->easel, canvas(), UNPAINTED), 0);
}

static inline void replace_map(int32_t width, int32_t height, uint8_t tile) {
    Error error;
    Stage *stage = &show->confirmed.assets.stage;
    stage_free(stage);
    require(stage_init(stage, width, height, &error));
    memset(stage->map.cells, tile, (size_t)width * (size_t)height);
    show->scene->stage_serial++;
}
