#include "dojo/dojo.h"
#include "support/check.h"

enum { TICK_RATE = 60, LONG_ENOUGH = 40 * TICK_RATE };
/* A lesson has about 24 words, and people read four a second. */
enum { READING_TICKS = 6 * TICK_RATE };

static Dojo dojo;

/* What a pupil does unprompted: it holds `move` and `held`, and presses `tapped` now and then. */
typedef struct {
    int8_t move;
    uint8_t held, tapped;
    unsigned obeyed; /* the buttons that it presses when the dojo calls for them */
} Habit;

static const Habit GOOD_HABITS[LESSON_COUNT] = {
    [LESSON_PUSH] = {.move = MOVE_FULL},
    [LESSON_DASH] = {.tapped = BUTTON_DASH},
    [LESSON_DOUBLE_JUMP] = {MOVE_FULL, BUTTON_JUMP, BUTTON_JUMP, BUTTON_JUMP},
    [LESSON_LEAN] = {.move = MOVE_FULL},
    [LESSON_BACKSTEP] = {.obeyed = BUTTON_BACKSTEP},
    [LESSON_LATER_DASH] = {.obeyed = BUTTON_DASH},
    [LESSON_STAGGER] = {.tapped = BUTTON_DASH},
    [LESSON_AIR_DASH] = {.held = BUTTON_JUMP, .obeyed = BUTTON_JUMP | BUTTON_DASH},
};

static void act(Habit habit, int32_t tick) {
    bool taps = tick % TICK_RATE == 0 && dojo.bout.world.bodies[PUPIL].grounded;
    unsigned pressed = (dojo.awaited & habit.obeyed) | (taps ? habit.tapped : 0);
    dojo_set_input(&dojo, (Input){habit.move, (uint8_t)(habit.held & ~pressed)});
    dojo_set_input(&dojo, (Input){habit.move, (uint8_t)(habit.held | pressed)});
    dojo_set_input(&dojo, (Input){habit.move, habit.held});
    dojo_step(&dojo);
}

static bool passes(LessonId lesson, Habit habit) {
    dojo_start(&dojo, lesson);
    for (int32_t tick = 1; tick < LONG_ENOUGH; tick++) {
        act(habit, tick);
        if (dojo.passes == LESSONS[lesson].passes) return true;
    }
    return false;
}

TEST(each_lesson_is_passed_by_doing_it_and_never_by_waiting) {
    for (LessonId lesson = 0; lesson < LESSON_COUNT; lesson++) {
        if (!passes(lesson, GOOD_HABITS[lesson])) fail_msg("lesson %d is not passed", lesson);
        assert_false(passes(lesson, (Habit){0}));
        assert_int_equal(dojo.passes, 0);
    }
}

TEST(a_pupil_who_keeps_walking_forward_can_still_answer_a_dash) {
    assert_true(passes(LESSON_LATER_DASH, (Habit){MOVE_FULL, .obeyed = BUTTON_DASH}));
    assert_true(passes(LESSON_BACKSTEP, (Habit){MOVE_FULL, .obeyed = BUTTON_BACKSTEP}));
}

TEST(another_move_does_not_pass_a_lesson) {
    assert_false(passes(LESSON_PUSH, (Habit){MOVE_FULL, .tapped = BUTTON_DASH}));
    assert_false(passes(LESSON_DASH, GOOD_HABITS[LESSON_PUSH]));
    assert_false(passes(LESSON_DOUBLE_JUMP, (Habit){MOVE_FULL, BUTTON_JUMP, BUTTON_JUMP, 0}));
    assert_false(passes(LESSON_LEAN, (Habit){.move = -MOVE_FULL}));
    assert_false(passes(LESSON_STAGGER, GOOD_HABITS[LESSON_PUSH]));
    assert_false(passes(LESSON_AIR_DASH, GOOD_HABITS[LESSON_DASH]));
}

static void play_bout(LessonId lesson, Input input) {
    dojo_start(&dojo, lesson);
    while (dojo.phase == DOJO_BRIEFING) dojo_step(&dojo);
    dojo_set_input(&dojo, input);
    for (int32_t tick = 0; tick < LONG_ENOUGH && dojo.phase == DOJO_BOUT; tick++) dojo_step(&dojo);
}

TEST(who_does_not_lean_is_rung_out_and_who_dashes_first_is_beaten) {
    play_bout(LESSON_LEAN, (Input){0});
    assert_true(dojo.verdict == VERDICT_MISSED && dojo.bout.is_out[PUPIL]);
    play_bout(LESSON_LATER_DASH, (Input){.buttons = BUTTON_DASH});
    assert_true(dojo.verdict == VERDICT_MISSED && dojo.bout.dashes_met && dojo.bout.was_hit[PUPIL]);
}

TEST(each_hit_throws_the_partner_further_and_the_third_off_the_stage) {
    require(passes(LESSON_STAGGER, GOOD_HABITS[LESSON_STAGGER]));
    assert_true(dojo.pass_x[0] + PX(30) < dojo.pass_x[1] && dojo.pass_x[1] < dojo.pass_x[2]);
    assert_true(dojo.bout.is_out[PARTNER]);
}

TEST(it_takes_about_90_seconds_with_time_to_read) {
    dojo_start(&dojo, 0);
    int32_t ticks = 0, began = 0;
    for (LessonId lesson = 0; dojo.phase != DOJO_FINISHED && ticks < 300 * TICK_RATE; ticks++) {
        if (dojo.lesson != lesson) began = ticks;
        lesson = dojo.lesson;
        act(ticks - began < READING_TICKS ? (Habit){0} : GOOD_HABITS[lesson], ticks);
    }
    print_message("It took %d s.\n", ticks / TICK_RATE);
    assert_between((double)ticks / TICK_RATE, 70, 105);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lesson_is_passed_by_doing_it_and_never_by_waiting),
        cmocka_unit_test(a_pupil_who_keeps_walking_forward_can_still_answer_a_dash),
        cmocka_unit_test(another_move_does_not_pass_a_lesson),
        cmocka_unit_test(who_does_not_lean_is_rung_out_and_who_dashes_first_is_beaten),
        cmocka_unit_test(each_hit_throws_the_partner_further_and_the_third_off_the_stage),
        cmocka_unit_test(it_takes_about_90_seconds_with_time_to_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
