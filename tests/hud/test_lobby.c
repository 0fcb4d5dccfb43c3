#include "reading.h"

static RoomView room;

static void open_lobby(Booth *booth, int32_t players) {
    booth_start(booth, MODE_HILL, players);
    booth_enter(booth, PHASE_WARMUP, 0);
    booth->board.status.in_lobby = true;
    for (int32_t slot = 0; slot < players; slot++) booth->board.players[slot].is_bot = false;
    room = (RoomView){.is_known = true,
                      .info = {.code = "OTTER4729", .has_lobby = true},
                      .settings = {.mode = MODE_HILL, .teams = true, .time_limit_s = 90}};
    booth->options.room = &room;
    booth->options.link = "http://example.org:7420/#OTTER4729";
}

BOOTH_TEST(it_shows_the_way_in_the_settings_and_who_is_waited_for) {
    open_lobby(booth, 6);
    PlayerCard *cards = booth->board.players;
    cards[0].ready = true;
    cards[0].wins = 3;
    cards[1].role = ROLE_SPECTATOR;
    cards[3].away = true;
    cards[4].is_bot = true;
    const char *const expected[] = {"Room OTTER4729",
                                    booth->options.link,
                                    "1 of 3 ready",
                                    "3 wins",
                                    "watches",
                                    "away",
                                    "and 1 bot",
                                    "Hold the hill in teams · 1:30 · first to 30",
                                    "Start on a free gamepad"};
    const Reading *reading = read_hud(booth);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        if (!reading_find(reading, expected[i])) fail_msg("\"%s\" is not shown", expected[i]);
    for (int32_t i = 0; i < reading->count; i++)
        if (reading->phrases[i].cut) fail_msg("\"%s\" is cut", reading->phrases[i].text);
    booth->board.status.in_lobby = false;
    assert_not_shown(booth, "Room OTTER4729");
}

BOOTH_TEST(a_crowd_is_counted_and_not_listed) {
    open_lobby(booth, 40);
    assert_shown(booth, "0 of 40 ready");
    assert_shown(booth, "and 32 more");
    assert_not_shown(booth, "P39");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_the_way_in_the_settings_and_who_is_waited_for),
        cmocka_unit_test(a_crowd_is_counted_and_not_listed),
    };
    return cmocka_run_group_tests(tests, open_small_booth, close_booth);
}
