#include "reading.h"
#include "view/draw/theme.h"

static Rect place_of(Booth *booth, const char *text) {
    const Phrase *phrase = reading_find(read_hud(booth), text);
    if (!phrase) fail_msg("\"%s\" is not shown", text);
    require(phrase);
    return phrase->place;
}

BOOTH_TEST(the_clock_rounds_up_at_any_tick_rate) {
    booth_start(booth, MODE_BRAWL, 4);
    booth->board.status.ticks_left = 59 * TICK_RATE + 1;
    assert_shown(booth, "1:00");
    booth->board.status.ticks_left = 1;
    assert_shown(booth, "0:01");
    booth->tuning.tick_rate = 30;
    booth->board.status.ticks_left = 30 * 125;
    assert_shown(booth, "2:05");
}

BOOTH_TEST(the_standings_hold_the_leaders_and_oneself_and_follow_the_scores) {
    booth_start(booth, MODE_BRAWL, 64);
    for (int32_t slot = 0; slot < 64; slot++) booth->board.players[slot].score = 100 + slot;
    booth->board.players[ME].score = 150;
    assert_true(place_of(booth, "P63").y < place_of(booth, "P60").y);
    assert_not_shown(booth, "P59");
    assert_shown(booth, "14");
    booth->board.players[60].score = 200;
    booth_wait(booth, 1);
    assert_true(place_of(booth, "P60").y < place_of(booth, "P63").y);
    booth->board.players[60].role = ROLE_SPECTATOR;
    assert_not_shown(booth, "P60");
    assert_shown(booth, "P59");
}

static void assert_pages_list_everyone_once(Booth *booth, int32_t players, int32_t pages) {
    int32_t seen[MATCH_SLOTS] = {0};
    booth->options.show_scoreboard = true;
    for (int32_t page = 0; page < pages; page++) {
        booth->options.scoreboard_page = page;
        const Reading *reading = read_hud(booth);
        for (int32_t slot = 0; slot < players; slot++)
            for (int32_t i = 0; i < reading->count; i++)
                seen[slot] +=
                    strcmp(reading->phrases[i].text, booth->board.players[slot].name) == 0;
    }
    for (int32_t slot = 0; slot < players; slot++) assert_int_equal(seen[slot], 1);
}

BOOTH_TEST(the_scoreboards_pages_list_everyone_once) {
    const int32_t sizes[][2] = {{1, 1}, {16, 1}, {17, 1}, {32, 1}, {33, 2}, {255, 8}, {256, 8}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        booth_start(booth, MODE_BRAWL, sizes[i][0]);
        assert_pages_list_everyone_once(booth, sizes[i][0], sizes[i][1]);
        booth_make_teams(booth);
        assert_pages_list_everyone_once(booth, sizes[i][0], sizes[i][1]);
    }
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) booth->board.players[slot].team = TEAM_BLUE;
    assert_pages_list_everyone_once(booth, 256, 16);
}

BOOTH_TEST(the_scoreboard_starts_with_the_leaders_and_wraps_round) {
    booth_start(booth, MODE_BRAWL, 256);
    booth->board.players[255].score = 9;
    booth->board.players[ME].score = -1;
    booth->pings_ms[255] = 137;
    booth->options.show_scoreboard = true;
    assert_true(place_of(booth, "P255").y == place_of(booth, "137").y);
    assert_shown(booth, "You are 256th of 256");
    booth->options.scoreboard_page = -1;
    assert_shown(booth, "Page 8 of 8");
    assert_shown(booth, "P2");
    booth->options.scoreboard_page = 9;
    assert_shown(booth, "Page 2 of 8");
    booth->options.menu_open = true;
    assert_not_shown(booth, "Ping");
}

BOOTH_TEST(a_click_on_a_map_is_a_vote_only_while_the_ballot_shows) {
    booth_start(booth, MODE_BRAWL, 4);
    booth_enter(booth, PHASE_RESULT, 8);
    for (int32_t choices = BALLOT_MAX_CHOICES; choices >= 2; choices--) {
        booth_offer_maps(booth, choices);
        for (int32_t choice = 0; choice < choices; choice++) {
            Point name = rect_middle(place_of(booth, booth->board.status.ballot[choice]));
            assert_int_equal(hud_vote_at(booth->hud, name), choice);
        }
    }
    Point heading = rect_middle(place_of(booth, "Vote for the next map"));
    assert_int_equal(hud_vote_at(booth->hud, heading), NO_VOTE);
    Point first = rect_middle(place_of(booth, "ring"));
    bool *covers[] = {&booth->options.menu_open, &booth->options.show_scoreboard,
                      &booth->options.reconnecting, &booth->options.replay};
    for (size_t i = 0; i < sizeof covers / sizeof *covers; i++) {
        *covers[i] = true;
        assert_not_shown(booth, "ring");
        assert_int_equal(hud_vote_at(booth->hud, first), NO_VOTE);
        *covers[i] = false;
    }
}

BOOTH_TEST(votes_are_counted_under_their_map) {
    booth_start(booth, MODE_BRAWL, 40);
    booth_enter(booth, PHASE_RESULT, 8);
    booth_offer_maps(booth, 3);
    for (int32_t slot = 0; slot < 40; slot++) booth->board.players[slot].vote = slot < 27 ? 1 : 2;
    booth->board.players[39].present = false;
    assert_int_equal(hud_vote_at(booth->hud, rect_middle(place_of(booth, "27"))), 1);
    assert_int_equal(hud_vote_at(booth->hud, rect_middle(place_of(booth, "12"))), 2);
}

BOOTH_TEST(the_result_names_the_winner_and_ones_own_place) {
    booth_start(booth, MODE_BRAWL, 12);
    booth_enter(booth, PHASE_RESULT, 8);
    assert_shown(booth, "It's a draw");
    for (int32_t slot = 0; slot < 12; slot++) booth->board.players[slot].score = slot;
    booth->board.players[ME].score = -1;
    booth->board.status.winner.slot = 11;
    assert_true(place_of(booth, "P11").y == place_of(booth, " wins!").y);
    assert_shown(booth, "You came 12th of 12");
    booth_make_teams(booth);
    booth->board.status.winner = (Side){NO_SLOT, TEAM_RED};
    assert_shown(booth, "Red");
    assert_true(place_of(booth, "P10").y < place_of(booth, "P11").y);
}

BOOTH_TEST(the_start_is_called_only_for_those_who_saw_the_countdown) {
    booth_start(booth, MODE_HILL, 4);
    assert_not_shown(booth, "Shove!");
    booth_enter(booth, PHASE_COUNTDOWN, 3);
    assert_shown(booth, mode_rules(MODE_HILL)->goal);
    booth_enter(booth, PHASE_PLAY, 60);
    assert_shown(booth, "Shove!");
    booth_wait(booth, 1);
    assert_not_shown(booth, "Shove!");
}

BOOTH_TEST(a_lost_link_outranks_a_pause_and_a_menu_hides_both) {
    booth_start(booth, MODE_BRAWL, 4);
    booth->board.status.paused = true;
    assert_shown(booth, "Paused");
    booth->options.reconnecting = true;
    assert_shown(booth, "Reconnecting");
    assert_not_shown(booth, "Paused");
    booth->options.menu_open = true;
    assert_not_shown(booth, "Reconnecting");
}

BOOTH_TEST(each_mode_says_how_it_stands) {
    booth_start(booth, MODE_HILL, 8);
    assert_shown(booth, "The hill is free");
    booth->board.status.hill_holder.slot = 7;
    assert_true(place_of(booth, "P7").y == place_of(booth, " holds the hill").y);
    booth->board.status.hill_contested = true;
    assert_shown(booth, "The hill is contested!");

    booth_start(booth, MODE_LAST, 8);
    booth->board.players[ME].role = ROLE_WAITING;
    booth->scene.figures[ME].visible = false;
    assert_shown(booth, "7 standing");
    assert_shown(booth, "Back next round");

    booth_start(booth, MODE_DUEL, 5);
    booth->board.players[4].queue_place = 1;
    booth->board.players[0].queue_place = 2;
    booth->board.players[ME].queue_place = 3;
    booth->scene.figures[ME].visible = false;
    assert_true(place_of(booth, "P1").y == place_of(booth, "P3").y);
    assert_true(place_of(booth, "P4").y < place_of(booth, "P0").y);
    assert_shown(booth, "3rd in the queue");
}

static int32_t meter_pixels(Booth *booth, const char *name, Color color) {
    Rect above = place_of(booth, name);
    return easel_count(&booth->easel, (Rect){above.x + 52, above.y + 20, 108, 14}, color);
}

BOOTH_TEST(a_warm_up_waits_only_for_players_who_are_missing) {
    booth_start(booth, MODE_BRAWL, 3);
    booth_enter(booth, PHASE_WARMUP, 0);
    assert_not_shown(booth, "Waiting for more players");
    booth->board.players[0].away = true;
    booth->board.players[1].role = ROLE_SPECTATOR;
    assert_shown(booth, "Waiting for more players");
}

BOOTH_TEST(each_seat_has_a_dash_meter_that_fills) {
    booth_start(booth, MODE_BRAWL, 8);
    booth_enter(booth, PHASE_WARMUP, 0);
    booth->scene.own_slots[3] = 5;
    booth->scene.figures[ME].cooldown = 0.75F;
    const char *first = "P1 · P2", *fourth = "P4 · P5";
    int32_t quarter = meter_pixels(booth, first, THEME.text_dim);
    assert_true(quarter > 0 && meter_pixels(booth, first, THEME.good) == 0);
    assert_true(meter_pixels(booth, fourth, THEME.good) > 3 * quarter);
    booth->scene.figures[ME].cooldown = 0.25F;
    assert_between(meter_pixels(booth, first, THEME.text_dim), 2.5 * quarter, 4.5 * quarter);
}

BOOTH_TEST(a_spectator_sees_whom_the_camera_follows) {
    booth_start(booth, MODE_BRAWL, 64);
    booth->board.players[ME].role = ROLE_SPECTATOR;
    booth->options.show_hints = true;
    assert_shown(booth, "Spectating");
    assert_shown(booth, "Join from the menu");
    assert_not_shown(booth, "Dash");
    booth->options.follow_slot = 50;
    assert_true(place_of(booth, "Watching").y == place_of(booth, "P50").y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_rounds_up_at_any_tick_rate),
        cmocka_unit_test(the_standings_hold_the_leaders_and_oneself_and_follow_the_scores),
        cmocka_unit_test(the_scoreboards_pages_list_everyone_once),
        cmocka_unit_test(the_scoreboard_starts_with_the_leaders_and_wraps_round),
        cmocka_unit_test(a_click_on_a_map_is_a_vote_only_while_the_ballot_shows),
        cmocka_unit_test(votes_are_counted_under_their_map),
        cmocka_unit_test(the_result_names_the_winner_and_ones_own_place),
        cmocka_unit_test(the_start_is_called_only_for_those_who_saw_the_countdown),
        cmocka_unit_test(a_lost_link_outranks_a_pause_and_a_menu_hides_both),
        cmocka_unit_test(each_mode_says_how_it_stands),
        cmocka_unit_test(a_warm_up_waits_only_for_players_who_are_missing),
        cmocka_unit_test(each_seat_has_a_dash_meter_that_fills),
        cmocka_unit_test(a_spectator_sees_whom_the_camera_follows),
    };
    return cmocka_run_group_tests(tests, open_small_booth, close_booth);
}
