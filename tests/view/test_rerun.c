#include "view/on_the_ring.h"
#include "view/world/rerun.h"

enum { FALLER = 1 };

static void pass(Rerun *rerun, int32_t frames) {
    while (frames-- > 0) rerun_update(rerun, show->scene, FRAME_TIME);
}

/* It goes right by a pixel a frame, and is then rung out. */
static Rerun *after_a_fall(void) {
    Rerun *rerun = rerun_create();
    require(rerun);
    Figure *figure = exhibition_place(show, FALLER, 10, 11);
    for (int32_t frame = 0; frame < 240; frame++) {
        figure->x += 1;
        pass(rerun, 1);
    }
    figure->visible = false;
    rerun_cue(rerun, &(Cue){.kind = CUE_RING_OUT, .body = FALLER, .x = figure->x, .y = figure->y});
    return rerun;
}

TEST(the_result_shows_the_last_ring_out_slowly_and_again) {
    Rerun *rerun = after_a_fall();
    pass(rerun, 600);
    assert_null(rerun_scene(rerun));
    show->board->status.phase = PHASE_RESULT;
    pass(rerun, 1);
    require(rerun_scene(rerun));
    const Figure *shown = &rerun_scene(rerun)->figures[FALLER];
    float start = shown->x;
    assert_between(show->scene->figures[FALLER].x - start, 110, 125);
    pass(rerun, 100);
    assert_between(shown->x - start, 39, 41);

    Rect window = {100, 100, 272, 148};
    easel_clear(&show->easel, UNPAINTED);
    rerun_draw(rerun, show->easel.painter, window);
    assert_int_equal(easel_count(&show->easel, window, UNPAINTED), 0);
    assert_int_equal(easel_count_other(&show->easel, rect_moved(window, 290, 0), UNPAINTED), 0);
    pass(rerun, 230);
    assert_false(shown->visible);
    pass(rerun, 60);
    assert_true(shown->visible && shown->x < start + 20);
    rerun_destroy(rerun);
}

TEST(a_ring_out_that_ends_the_match_is_shown_and_a_later_one_is_not) {
    Rerun *rerun = after_a_fall();
    show->board->status.phase = PHASE_RESULT;
    pass(rerun, 60);
    rerun_cue(rerun, &(Cue){.kind = CUE_RING_OUT, .body = 2});
    pass(rerun, 60);
    require(rerun_scene(rerun));
    float x = rerun_scene(rerun)->figures[FALLER].x;
    assert_between(show->scene->figures[FALLER].x - x, 70, 90);
    show->scene->stage_serial++;
    pass(rerun, 1);
    assert_null(rerun_scene(rerun));
    rerun_destroy(rerun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_THE_RING(the_result_shows_the_last_ring_out_slowly_and_again),
        ON_THE_RING(a_ring_out_that_ends_the_match_is_shown_and_a_later_one_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
