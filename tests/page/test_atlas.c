#include "platform/web/atlas.h"
#include "sim/rng.h"
#include "support/check.h"

static Atlas atlas;

static PixelRect take_any(Rng *rng) {
    return atlas_take(&atlas, rng_between(rng, 1, 200), rng_between(rng, 1, 120));
}

TEST(pictures_that_come_and_go_never_overlap_and_leave_no_room_behind) {
    enum { PLACES = 200 }; /* together, a third of the atlas */
    static PixelRect places[PLACES];
    const PixelRect whole = {0, 0, ATLAS_SIDE, ATLAS_SIDE};
    Rng rng = {3};
    for (int32_t turn = 0; turn < 20000; turn++) {
        PixelRect *place = &places[turn < PLACES ? turn : rng_between(&rng, 0, PLACES - 1)];
        if (turn >= PLACES) atlas_give_back(&atlas, *place);
        *place = take_any(&rng);
        require(!pixel_rect_is_empty(*place));
        PixelRect inside = pixel_rect_cut(*place, whole);
        require(inside.w == place->w && inside.h == place->h);
        for (const PixelRect *other = places; other < places + PLACES; other++)
            require(other == place || pixel_rect_is_empty(pixel_rect_cut(*place, *other)));
    }
    assert_true(pixel_rect_is_empty(atlas_take(&atlas, ATLAS_SIDE, ATLAS_SIDE)));
    for (int32_t i = 0; i < PLACES; i++) atlas_give_back(&atlas, places[i]);
    assert_int_equal(atlas_take(&atlas, ATLAS_SIDE, ATLAS_SIDE).w, ATLAS_SIDE);
    atlas_give_back(&atlas, whole);
}

TEST(an_impossible_size_is_refused) {
    assert_true(pixel_rect_is_empty(atlas_take(&atlas, ATLAS_SIDE + 1, 1)));
    assert_true(pixel_rect_is_empty(atlas_take(&atlas, 1, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_that_come_and_go_never_overlap_and_leave_no_room_behind),
        cmocka_unit_test(an_impossible_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
