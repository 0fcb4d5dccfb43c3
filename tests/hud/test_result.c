/* Nobody is left out of a list, and nothing hides what must be read. */
#include "reading.h"
#include "view/art/character.h"
#include "view/hud/parts.h"

static void end_match(Booth *booth, int32_t players, int32_t winner) {
    booth_start(booth, MODE_BRAWL, players);
    booth_enter(booth, PHASE_RESULT, 8);
    booth_offer_maps(booth, 3);
    booth->board.status.winner.slot = winner;
}

BOOTH_TEST(the_result_lists_everybody_within_its_time) {
    const int32_t sizes[] = {1, 2, 8, 9, 12, 13, 16, 20, 21, 36, 37, 64, 65, 256};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        end_match(booth, sizes[i], NO_SLOT);
        bool seen[MATCH_SLOTS] = {0};
        booth_wait(booth, 1);
        for (int32_t page = 0; page * 64 < sizes[i]; page++) {
            const Reading *reading = read_hud(booth);
            for (int32_t slot = 0; slot < sizes[i]; slot++) {
                const Phrase *name = reading_find(reading, booth->board.players[slot].name);
                seen[slot] |= name && !name->cut;
            }
            booth_wait(booth, 2);
        }
        for (int32_t slot = 0; slot < sizes[i]; slot++) assert_true(seen[slot]);
    }
}

BOOTH_TEST(all_who_tie_share_a_step_of_the_podium) {
    for (int32_t players = 3; players <= 8; players++) {
        end_match(booth, players, 0);
        booth->board.players[0].score = 5;
        booth_wait(booth, 1);
        const Phrase *tied = reading_find(read_hud(booth), hud_words("%d tied", players - 1).text);
        require(tied);
        Rect step = rect_around((Point){rect_middle(tied->place).x, tied->place.y + 55}, 280, 70);
        for (int32_t slot = 1; slot < players; slot++)
            assert_true(easel_count(&booth->easel, step, theme_player_color(slot)) > 20);
    }
}

BOOTH_TEST(each_player_at_this_machine_is_told_their_place) {
    end_match(booth, 6, 5);
    for (int32_t slot = 0; slot < 6; slot++) booth->board.players[slot].score = int_min(slot, 4);
    booth->scene.own_slots[1] = 5;
    assert_shown(booth, "You came 4th (P1) and 1st (P2) of 6");
    booth->scene.own_slots[3] = 4; /* who lost the sudden death */
    assert_shown(booth, "You came 4th (P1), 1st (P2) and 2nd (P4) of 6");
}

BOOTH_TEST(awards_can_be_shared_but_not_by_all) {
    end_match(booth, 4, 0);
    booth->board.players[3].ring_outs = 7;
    booth->board.players[1].falls = 1;
    assert_shown(booth, "Bulldozer: 7 ring-outs");
    assert_shown(booth, "Frequent flyer: 1 fall");
    assert_shown(booth, "Rock: 0 falls");
    assert_shown(booth, "P2 and 2 more");
    booth->board.players[1].falls = 0;
    assert_not_shown(booth, "Rock: 0 falls");
}

BOOTH_TEST(the_standings_never_hide_one_of_the_last_standing) {
    const int32_t sizes[] = {6, 7, 16};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (int32_t standing = 1; standing <= 4; standing++) {
            booth_start(booth, MODE_LAST, sizes[i]);
            for (int32_t slot = 0; slot < sizes[i] - standing; slot++) {
                booth->board.players[slot].role = ROLE_WAITING;
                booth->board.players[slot].score = 2;
            }
            const Reading *reading = read_hud(booth);
            assert_non_null(reading_find(reading, "P0"));
            for (int32_t slot = sizes[i] - standing; slot < sizes[i]; slot++)
                assert_non_null(reading_find(reading, booth->board.players[slot].name));
        }
    }
}

BOOTH_TEST(the_countdown_never_covers_other_words) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        booth_start(booth, mode, 4);
        booth->board.players[0].score = booth->board.players[1].score = 7;
        booth_wait(booth, 0);
        booth_enter(booth, PHASE_COUNTDOWN, 9);
        booth->board.status.ticks_left -= TICK_RATE / 3; /* the news of it came late */
        for (int32_t tick = 0; tick < TICK_RATE / 2; tick += 3) {
            const Reading *reading = read_hud(booth);
            const Phrase *number = &reading->phrases[reading->count - 1];
            assert_string_equal(number->text, "9");
            for (const Phrase *it = reading->phrases; it < number; it++)
                assert_false(rect_overlaps(it->place, number->place));
            booth->board.status.ticks_left -= 3;
            booth_wait(booth, 0.05F);
        }
    }
}

BOOTH_TEST(the_servers_words_never_lie_on_the_sky) {
    booth_start(booth, MODE_BRAWL, 4);
    booth_say(booth, NO_SLOT, "Welcome");
    booth_wait(booth, 1);
    const Phrase *line = reading_find(read_hud(booth), "Welcome");
    require(line);
    Color sky = easel_color_at(&booth->easel, (Point){1, 1});
    assert_int_equal(easel_count(&booth->easel, line->place, sky), 0);
}

BOOTH_TEST(a_seats_card_has_its_bodys_colour) {
    booth_start(booth, MODE_BRAWL, 4);
    for (int32_t color = 1; color <= OUTFIT_COLORS; color++) {
        Outfit outfit = booth->board.players[ME].outfit = (Outfit){.color = color};
        read_hud(booth);
        Color tag = costume_tag_color(costume_of_player(ME, TEAM_NONE, outfit));
        assert_true(easel_count(&booth->easel, (Rect){300, 650, 360, 70}, tag) > 200);
    }
}

BOOTH_TEST(an_emote_without_a_body_is_said_in_words) {
    booth_start(booth, MODE_BRAWL, 4);
    booth_cue(booth, CUE_EMOTE, 1, EMOTE_LAUGH);
    assert_not_shown(booth, "Ha ha!");
    booth->scene.figures[1].visible = false;
    booth_cue(booth, CUE_EMOTE, 1, EMOTE_LAUGH);
    assert_shown(booth, "Ha ha!");
}

BOOTH_TEST(on_a_phone_neither_chat_nor_the_again_button_covers_the_ballot) {
    static const RoomView ROOM = {.info.has_lobby = true};
    end_match(booth, 4, 0);
    booth->options.room = &ROOM;
    booth_say(booth, 1, "gg");
    booth_wait(booth, 1);
    assert_shown(booth, "gg");
    assert_shown(booth, "To the lobby in 8");

    Booth *phone = booth_open(844, 390);
    end_match(phone, 4, 0);
    phone->options.room = &ROOM;
    booth_say(phone, 1, "gg");
    booth_wait(phone, 1);
    easel_clear(&phone->easel, THEME.ink);
    painter_set_min_height(phone->easel.painter, 540);
    hud_draw(phone->hud, phone->easel.painter, &phone->scene, &phone->options);
    assert_int_equal(hud_vote_at(phone->hud, (Point){900, 490}), 2);
    assert_int_equal(hud_vote_at(phone->hud, (Point){955, 490}), NO_VOTE);
    Rect beside = {0, 380, 130, 100};
    assert_int_equal(easel_count_other(&phone->easel, beside, THEME.ink), 0);
    booth_close(phone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_phone_neither_chat_nor_the_again_button_covers_the_ballot),
        cmocka_unit_test(the_result_lists_everybody_within_its_time),
        cmocka_unit_test(all_who_tie_share_a_step_of_the_podium),
        cmocka_unit_test(each_player_at_this_machine_is_told_their_place),
        cmocka_unit_test(awards_can_be_shared_but_not_by_all),
        cmocka_unit_test(the_standings_never_hide_one_of_the_last_standing),
        cmocka_unit_test(the_countdown_never_covers_other_words),
        cmocka_unit_test(the_servers_words_never_lie_on_the_sky),
        cmocka_unit_test(a_seats_card_has_its_bodys_colour),
        cmocka_unit_test(an_emote_without_a_body_is_said_in_words),
    };
    return cmocka_run_group_tests(tests, open_small_booth, close_booth);
}
