#include "reading.h"
#include "view/hud/chat.h"
#include "view/hud/feed.h"

enum { FRIEND = 40, PEST = 41, CROWD = 64 };

BOOTH_TEST(chat_fades_but_comes_back_when_the_field_opens) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth_say(booth, FRIEND, "hello");
    hud_notice(booth->hud, "Gamepad connected");
    booth_wait(booth, CHAT_LIFETIME_S - 1);
    const Reading *reading = read_hud(booth);
    const Phrase *older = reading_find(reading, "hello");
    const Phrase *newer = reading_find(reading, "Gamepad connected");
    require(older && newer && reading_find(reading, "P40"));
    assert_true(older->place.y < newer->place.y);
    booth_wait(booth, 2);
    assert_not_shown(booth, "hello");
    booth->options.chat_open = true;
    assert_shown(booth, "hello");
    hud_reset(booth->hud);
    assert_not_shown(booth, "hello");
}

BOOTH_TEST(muting_hides_what_was_said_and_a_muted_flood_displaces_nothing) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth_say(booth, FRIEND, "hello");
    booth_say(booth, PEST, "rude");
    booth_wait(booth, 1);
    assert_shown(booth, "rude");
    booth->muted[PEST] = true;
    assert_not_shown(booth, "rude");
    for (int32_t i = 0; i < 2 * CHAT_KEPT_LINES; i++) booth_say(booth, PEST, "spam");
    assert_not_shown(booth, "P41");
    assert_shown(booth, "hello");
    booth->muted[PEST] = false;
    assert_shown(booth, "rude");
    assert_not_shown(booth, "spam");
}

BOOTH_TEST(a_muted_players_words_stay_hidden_when_another_takes_the_slot) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth_say(booth, PEST, "rude");
    booth->muted[PEST] = true;
    booth_wait(booth, 1);
    booth_name(booth, PEST, "Newcomer");
    booth->muted[PEST] = false;
    assert_not_shown(booth, "rude");
}

BOOTH_TEST(chat_cannot_add_lines_or_cover_the_screen) {
    booth_start(booth, MODE_BRAWL, CROWD);
    for (int32_t i = 0; i < CHAT_KEPT_LINES; i++) booth_say(booth, PEST, "one\n\n\n\n");
    booth_wait(booth, 1);
    const Reading *reading = read_hud(booth);
    int32_t lines = 0;
    for (const Phrase *it = reading->phrases; it < reading->phrases + reading->count; it++) {
        if (strcmp(it->text, "one") != 0) continue;
        assert_true(it->place.y > 0.6F * CANVAS_MIN_HEIGHT);
        lines++;
    }
    assert_between(lines, 3, 6);
}

BOOTH_TEST(the_feed_names_the_pusher_first_and_then_expires) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth_cue(booth, CUE_RING_OUT, PEST, FRIEND);
    booth->board.players[PEST] = (PlayerCard){0};
    booth_wait(booth, FEED_LIFETIME_S - 0.5F);
    const Reading *reading = read_hud(booth);
    const Phrase *pusher = reading_find(reading, "P40"), *fallen = reading_find(reading, "P41");
    require(pusher && fallen);
    assert_true(pusher->place.x < fallen->place.x);
    assert_not_shown(booth, "fell off");
    booth_wait(booth, 1);
    assert_not_shown(booth, "P40");
}

BOOTH_TEST(the_feed_tells_of_a_fall_but_not_of_a_slime) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth_cue(booth, CUE_RING_OUT, MATCH_SLOTS, NO_SLOT);
    assert_not_shown(booth, "fell off");
    booth_cue(booth, CUE_RING_OUT, FRIEND, NO_SLOT);
    assert_shown(booth, "fell off");
}

BOOTH_TEST(a_busy_feed_keeps_ones_own_ring_outs_and_stays_readable) {
    booth_start(booth, MODE_BRAWL, CROWD);
    for (int32_t slot = 10; slot < 30; slot++) booth_cue(booth, CUE_RING_OUT, slot, NO_SLOT);
    booth_cue(booth, CUE_RING_OUT, PEST, ME);
    assert_shown(booth, "P11");
    assert_not_shown(booth, "P29");
    for (int32_t wave = 0; wave < 2; wave++) {
        booth_wait(booth, 2);
        for (int32_t slot = 50; slot < 60; slot++) booth_cue(booth, CUE_RING_OUT, slot, NO_SLOT);
    }
    assert_not_shown(booth, "P11");
    assert_shown(booth, "P50");
    assert_shown(booth, "P41");
}

static int32_t ticked_off(Booth *booth) {
    const Reading *reading = read_hud(booth);
    const char *const keys[] = {"A / D", "Space", "Left Shift", "Q", "S"};
    int32_t bits = 0;
    for (int32_t i = 0; i < 5; i++) {
        const Phrase *verb =
            reading_find(reading, (const char *[]){"Move", "Jump", "Dash", "Backstep", "Drop"}[i]);
        require(verb);
        float cap = key_cap_width(booth->easel.painter, keys[i], TEXT_SMALL);
        Rect beside = {verb->place.x - cap, verb->place.y, cap - 10, verb->place.h};
        bits |= (easel_count(&booth->easel, beside, THEME.good) > 0) << i;
    }
    return bits;
}

BOOTH_TEST(hints_are_ticked_off_by_ones_own_moves_and_then_go) {
    booth_start(booth, MODE_BRAWL, CROWD);
    assert_not_shown(booth, "Jump");
    booth->options.show_hints = true;

    booth_cue(booth, CUE_JUMP, FRIEND, NO_SLOT);
    assert_int_equal(ticked_off(booth), 0);
    booth_cue(booth, CUE_JUMP, ME, NO_SLOT);
    booth_cue(booth, CUE_BACKSTEP, ME, NO_SLOT);
    booth_wait(booth, 20);
    assert_int_equal(ticked_off(booth), 2 | 8);

    booth->stage.map.cells[(size_t)2 * BOOTH_COLUMNS] = TILE_ONE_WAY;
    booth->scene.figures[ME] = (Figure){.visible = true, .y = 1.5F * BOOTH_TILE_PX, .vy = 2};
    booth_wait(booth, 1);
    assert_int_equal(ticked_off(booth), 2 | 8 | 16);

    booth->scene.figures[ME] = (Figure){.visible = true, .grounded = true};
    for (int32_t sliding = 3; sliding >= 0; sliding--) {
        booth->scene.figures[ME].vx = (float)sliding;
        assert_int_equal(ticked_off(booth), 2 | 8 | 16);
    }
    booth->scene.figures[ME].vx = 1;
    booth_cue(booth, CUE_DASH, ME, NO_SLOT);
    booth_wait(booth, 3);
    assert_not_shown(booth, "Jump");
    assert_shown(booth, "Menu");
    booth_wait(booth, 10);
    assert_not_shown(booth, "Menu");
    assert_true(hud_has_taught(booth->hud));
}

BOOTH_TEST(being_carried_by_a_conveyor_is_not_walking) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth->options.show_hints = true;
    float feet = (float)booth->scene.tuning->body_height / FIXED_ONE;
    booth->scene.figures[ME] =
        (Figure){.visible = true, .grounded = true, .y = 3 * BOOTH_TILE_PX - feet};
    for (Tile tile = 0; tile < TILE_COUNT; tile++)
        if (TILE_RULES[tile].carries > 0)
            booth->stage.map.cells[(size_t)3 * BOOTH_COLUMNS] = (uint8_t)tile;
    for (int32_t speed = 0; speed < 3; speed++) {
        booth->scene.figures[ME].vx = (float)speed;
        assert_int_equal(ticked_off(booth), 0);
    }
    booth->stage.map.cells[(size_t)3 * BOOTH_COLUMNS] = TILE_SOLID;
    booth->scene.figures[ME].vx = 3;
    assert_int_equal(ticked_off(booth), 1);
}

BOOTH_TEST(each_seat_has_hints_until_its_own_player_has_used_the_moves) {
    static const HudKeys PAD = {.jump = "A", .dash = "X"};
    booth_start(booth, MODE_BRAWL, CROWD);
    booth->scene.own_slots[1] = FRIEND;
    booth->options.guest_keys[1] = &PAD;
    booth_cue(booth, CUE_JUMP, ME, NO_SLOT);
    booth_cue(booth, CUE_DASH, ME, NO_SLOT);
    booth_cue(booth, CUE_JUMP, FRIEND, NO_SLOT);
    booth_wait(booth, 3);
    assert_shown(booth, "Jump");
    booth_cue(booth, CUE_DASH, FRIEND, NO_SLOT);
    booth_wait(booth, 3);
    assert_not_shown(booth, "Jump");
    assert_false(hud_has_taught(booth->hud));

    booth->options.guest_keys[1] = NULL;
    booth_wait(booth, 0);
    booth->options.guest_keys[1] = &PAD;
    assert_shown(booth, "Jump");
}

BOOTH_TEST(a_control_with_no_key_is_not_offered_or_waited_for) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth->options.show_hints = true;
    booth->options.keys = (HudKeys){.jump = "A", .menu = "Start"};
    assert_not_shown(booth, "Backstep");
    booth_cue(booth, CUE_JUMP, ME, NO_SLOT);
    booth_wait(booth, 3);
    assert_shown(booth, "Menu");
    assert_not_shown(booth, "Chat");
}

/* Each second: 20 snapshots due, of which `lost` are lost, and as many corrections. */
static void run_link(Booth *booth, int32_t seconds, int32_t lost) {
    for (int32_t step = 0; step < 20 * seconds; step++) {
        booth->stats.snapshots += step % 20 >= lost;
        booth->stats.snapshots_lost += step % 20 < lost;
        booth->stats.corrected += step % 20 < lost;
        booth->stats.bytes_down += 600;
        booth->stats.bytes_up += 100;
        booth_wait(booth, 0.05F);
    }
}

BOOTH_TEST(the_net_graph_shows_the_last_seconds_of_the_link) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth->stats = (ClientStats){
        .round_trip = 87 * MILLISECOND, .bytes_down = 1 << 30, .last_correction_px = 6};
    run_link(booth, 4, 2);
    assert_not_shown(booth, "87 ms");
    booth->options.show_net_graph = true;
    assert_shown(booth, "87 ms");
    assert_shown(booth, "10%");
    assert_shown(booth, "2.0/s, to 6 px");
    assert_shown(booth, "12.0 down, 2.0 up");
    booth->stats = (ClientStats){0};
    run_link(booth, 3, 0);
    assert_shown(booth, "0%");
    assert_shown(booth, "12.0 down, 2.0 up");
    booth_wait(booth, 1);
    assert_shown(booth, "0%");
    booth_wait(booth, 1);
    assert_shown(booth, "100%");
}

TEST(one_players_hints_flank_their_card_and_leave_the_stage_clear) {
    Booth *booth = booth_open(640, 360);
    booth_start(booth, MODE_BRAWL, CROWD);
    booth->options.show_hints = true;
    const Reading *reading = read_hud(booth);
    const Phrase *move = reading_find(reading, "Move"), *drop = reading_find(reading, "Drop");
    require(move && drop);
    float cards_top = painter_canvas(booth->easel.painter).h - 60;
    assert_true(move->place.y > cards_top && drop->place.y > cards_top);
    booth_close(booth);
}

BOOTH_TEST(the_closed_chat_stays_above_a_touch_screens_stick) {
    booth_start(booth, MODE_BRAWL, CROWD);
    booth->options.stick_height = 250;
    booth_say(booth, FRIEND, "older");
    booth_say(booth, FRIEND, "newer");
    booth_wait(booth, 1);
    assert_shown(booth, "older");
    const Phrase *line = reading_find(read_hud(booth), "newer");
    require(line);
    assert_true(line->place.y + line->place.h < painter_canvas(booth->easel.painter).h - 250);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chat_fades_but_comes_back_when_the_field_opens),
        cmocka_unit_test(muting_hides_what_was_said_and_a_muted_flood_displaces_nothing),
        cmocka_unit_test(a_muted_players_words_stay_hidden_when_another_takes_the_slot),
        cmocka_unit_test(chat_cannot_add_lines_or_cover_the_screen),
        cmocka_unit_test(the_feed_names_the_pusher_first_and_then_expires),
        cmocka_unit_test(the_feed_tells_of_a_fall_but_not_of_a_slime),
        cmocka_unit_test(a_busy_feed_keeps_ones_own_ring_outs_and_stays_readable),
        cmocka_unit_test(hints_are_ticked_off_by_ones_own_moves_and_then_go),
        cmocka_unit_test(being_carried_by_a_conveyor_is_not_walking),
        cmocka_unit_test(each_seat_has_hints_until_its_own_player_has_used_the_moves),
        cmocka_unit_test(a_control_with_no_key_is_not_offered_or_waited_for),
        cmocka_unit_test(the_net_graph_shows_the_last_seconds_of_the_link),
        cmocka_unit_test(one_players_hints_flank_their_card_and_leave_the_stage_clear),
        cmocka_unit_test(the_closed_chat_stays_above_a_touch_screens_stick),
    };
    return cmocka_run_group_tests(tests, open_small_booth, close_booth);
}
