#include "desktop/player.h"

enum { LEFT_THUMB = 1, RIGHT_THUMB };

static void touch(EventKind kind, int finger, float x, float y) {
    player_give((Event){.kind = kind, .pointer = {.x = x, .y = y, .finger = finger}});
}

static Point place_of(const char *label) {
    const Widget *widget = app->ui.widgets, *end = widget + app->ui.widget_count;
    while (widget < end && widget->id != ui_id(label, 0)) widget++;
    require(widget < end);
    float units = ui_to_canvas(&app->ui, 1, 0).x;
    return (Point){rect_middle(widget->rect).x / units, rect_middle(widget->rect).y / units};
}

static void swipe(Point from, float dx, float dy) {
    touch(EVENT_POINTER_DOWN, LEFT_THUMB, from.x, from.y);
    touch(EVENT_POINTER_MOVE, LEFT_THUMB, from.x + dx, from.y + dy);
    touch(EVENT_POINTER_UP, LEFT_THUMB, from.x + dx, from.y + dy);
}

static void tap(const char *label) {
    swipe(place_of(label), 1, 1);
}

static Input input(void) {
    return seats_input(&app->seats, &app->settings.bindings, 0);
}

static void put_thumb_on(EventKind kind, Intent intent) {
    for (int index = 0; index < THUMB_BUTTON_COUNT; index++) {
        ThumbButton button = thumb_button(index, window_size(app->window));
        if (button.intent == intent) touch(kind, RIGHT_THUMB, button.x, button.y);
    }
}

static void start_playing(void) {
    player_start("--local", "--bots=0", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && players_in_match() == 1 &&
               app->match_view.board.players[0].role == ROLE_PLAYING);
}

TEST(a_swipe_scrolls_and_chooses_nothing) {
    player_start(NULL);
    tap("Settings");
    assert_null(app->ui.field); /* which would have opened a phone's keyboard */
    tap("Controls…");
    Point before = place_of("dash");
    swipe(before, 0, -60);
    assert_screen(CONTROLS_SCREEN);
    assert_between(place_of("dash").y, before.y - 61, before.y - 59);
    tap("dash");
    assert_screen(REBIND_SCREEN);
}

TEST(a_sideways_swipe_drags_a_slider) {
    player_start(NULL);
    tap("Settings");
    swipe(place_of("Volume"), 200, 0);
    assert_int_equal(app->settings.volume, 100);
}

TEST(two_thumbs_walk_and_slide_from_jump_to_dash) {
    start_playing();
    touch(EVENT_POINTER_DOWN, LEFT_THUMB, 100, 300);
    touch(EVENT_POINTER_MOVE, LEFT_THUMB, 300, 300);
    put_thumb_on(EVENT_POINTER_DOWN, INTENT_JUMP);
    assert_true(input_equal(input(), (Input){MOVE_FULL, BUTTON_JUMP}));
    put_thumb_on(EVENT_POINTER_MOVE, INTENT_DASH);
    touch(EVENT_POINTER_MOVE, LEFT_THUMB, 300 - 2 * THUMB_STICK_REACH, 300);
    assert_true(input_equal(input(), (Input){-MOVE_FULL, BUTTON_DASH}));
    touch(EVENT_POINTER_UP, LEFT_THUMB, 0, 0);
    assert_true(input_equal(input(), (Input){0, BUTTON_DASH}));
    window_lose_focus();
    assert_true(input_equal(input(), (Input){0}));
}

TEST(a_small_button_acts_when_it_is_let_go) {
    start_playing();
    put_thumb_on(EVENT_POINTER_DOWN, INTENT_MENU);
    touch(EVENT_POINTER_UP, RIGHT_THUMB, 300, 300);
    assert_screen(MATCH_SCREEN);
    put_thumb_on(EVENT_POINTER_DOWN, INTENT_MENU);
    put_thumb_on(EVENT_POINTER_UP, INTENT_MENU);
    assert_screen(MENU_SCREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(a_swipe_scrolls_and_chooses_nothing),
        PLAYED(a_sideways_swipe_drags_a_slider),
        PLAYED(two_thumbs_walk_and_slide_from_jump_to_dash),
        PLAYED(a_small_button_acts_when_it_is_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
