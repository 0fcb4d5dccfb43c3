/* How every match comes by a winner, and keeps that winner. */
#include "game/scene.h"

static const char FLAT[] = "................................\n"
                           "...............HH...............\n"
                           "....S......S...HH...S......S....\n"
                           "..############################..\n"
                           "................................\n";
enum { STAND = 2, RATE = 60 };

static Rig *play(Mode mode, int32_t people, bool teams) {
    return scene_play(FLAT, scene_rules(mode, teams), people);
}

static const PlayerCard *card(const Rig *rig, int32_t slot) {
    return &rig->board->players[slot];
}

static bool on_stage(const Rig *rig, int32_t slot) {
    return rig->world->bodies[slot].present;
}

static void run_to_sudden_death(Rig *rig) {
    assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
    assert_true(rig->status->sudden_death);
    assert_true(rig_run_to(rig, PHASE_PLAY));
}

static void assert_won_by(const Rig *rig, int32_t slot) {
    assert_int_equal(rig->status->phase, PHASE_RESULT);
    assert_int_equal(rig->status->winner.slot, slot);
}

static void win_round(Rig *rig, int32_t winner) {
    assert_true(rig_run_to(rig, PHASE_PLAY));
    for (int32_t slot = 0; slot < match_slot_end(rig->match); slot++)
        if (slot != winner && on_stage(rig, slot)) scene_drop(rig, slot);
}

TEST(only_the_tied_leaders_play_and_the_survivor_gains_the_winning_point) {
    Rig *rig = play(MODE_BRAWL, 4, false);
    scene_drop(rig, 3);
    run_to_sudden_death(rig);
    int32_t late = match_join(rig->match, "Late", false, false);
    scene_drop(rig, 0);
    scene_run_s(rig, 2);
    assert_false(on_stage(rig, 0) || on_stage(rig, 3) || on_stage(rig, late));
    scene_drop(rig, 1);
    assert_won_by(rig, 2);
    assert_int_equal(card(rig, 1)->score, 0);
    assert_int_equal(card(rig, 2)->score, 1);
}

TEST(the_stage_shrinks_so_that_it_ends_within_30_s) {
    Rig *rig = play(MODE_HILL, 2, false);
    assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
    int32_t began = rig->ticks;
    run_to_sudden_death(rig);
    scene_put(rig, 0, 14, STAND);
    scene_put(rig, 1, 16, STAND);
    assert_true(rig_run_to(rig, PHASE_RESULT));
    assert_won_by(rig, 1);
    assert_between(rig->ticks - began, 20 * RATE, 30 * RATE);
    assert_int_equal(card(rig, 1)->score, 1);
}

TEST(of_two_who_fall_together_the_one_nearer_the_middle_wins) {
    for (int32_t nearer = 0; nearer < 2; nearer++) {
        Rig *rig = play(MODE_BRAWL, 2, false);
        run_to_sudden_death(rig);
        scene_put(rig, 0, 15, STAND)->x -= nearer == 0 ? 0 : PX(1);
        scene_put(rig, 1, 16, STAND)->x += nearer == 1 ? 0 : PX(1);
        assert_true(rig_run_to(rig, PHASE_RESULT));
        assert_int_equal(rig->ring_outs, 2);
        assert_won_by(rig, nearer);
    }
}

TEST(finalists_who_mirror_each_other_exactly_draw) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Rig *rig = play(mode, 2, false);
        assert_true(rig_run_to(rig, PHASE_RESULT));
        assert_true(rig->status->sudden_death);
        assert_won_by(rig, NO_SLOT);
    }
}

/* Slots 0 and 1 lead, and slot 0 is nearer the middle. */
static Rig *final_of_two_among(int32_t people) {
    Rig *rig = play(MODE_BRAWL, people, false);
    for (int32_t slot = 2; slot < people; slot++) scene_drop(rig, slot);
    run_to_sudden_death(rig);
    scene_put(rig, 0, 15, STAND);
    scene_put(rig, 1, 20, STAND);
    rig_step(rig);
    return rig;
}

TEST(if_all_finalists_go_at_once_the_next_best_play_for_the_win) {
    Rig *rig = final_of_two_among(4);
    match_leave(rig->match, 0);
    match_set_spectating(rig->match, 1, true);
    rig_step(rig);
    assert_int_equal(card(rig, 0)->score, 0);
    run_to_sudden_death(rig);
    scene_drop(rig, 2);
    assert_won_by(rig, 3);
}

TEST(a_newcomer_does_not_inherit_the_win_of_the_finalist_whose_slot_it_takes) {
    Rig *rig = final_of_two_among(2);
    match_leave(rig->match, 0);
    assert_int_equal(match_join(rig->match, "Next", false, false), 0);
    scene_drop(rig, 1);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_int_not_equal(rig->status->winner.slot, 0);
}

TEST(the_last_team_on_the_stage_wins_and_nobody_changes_sides) {
    Rig *rig = play(MODE_BRAWL, 5, true);
    run_to_sudden_death(rig);
    Team larger = card(rig, 0)->team;
    assert_false(match_choose_team(rig->match, 0, card(rig, 1)->team));
    scene_drop(rig, 0);
    scene_drop(rig, 1);
    assert_int_equal(rig->status->phase, PHASE_PLAY);
    scene_drop(rig, 3);
    assert_int_equal(rig->status->phase, PHASE_RESULT);
    assert_int_equal(rig->status->winner.team, larger);
    assert_int_equal(rig->status->team_scores[larger], 1);
}

TEST(last_is_won_by_three_rounds_even_after_seven) {
    Rig *rig = play(MODE_LAST, 7, false);
    static const int32_t WINNERS[] = {0, 0, 1, 2, 3, 4, 5};
    for (size_t round = 0; round < 7; round++) win_round(rig, WINNERS[round]);
    run_to_sudden_death(rig);
    assert_true(on_stage(rig, 0) && on_stage(rig, 5) && !on_stage(rig, 6));
    win_round(rig, 5);
    run_to_sudden_death(rig);
    assert_true(on_stage(rig, 0) && on_stage(rig, 5) && !on_stage(rig, 1));
    win_round(rig, 5);
    assert_won_by(rig, 5);
    assert_int_equal(card(rig, 5)->score, 3);
}

TEST(those_who_queue_for_a_duel_stay_out_of_its_sudden_death) {
    Rig *rig = play(MODE_DUEL, 3, false);
    while (!rig->status->sudden_death) rig_step(rig);
    assert_true(on_stage(rig, 0) && on_stage(rig, 1) && !on_stage(rig, 2));
}

TEST(a_winner_who_leaves_stays_the_winner_until_the_next_match) {
    Rig *rig = play(MODE_BRAWL, 2, false);
    scene_drop(rig, 1);
    assert_true(rig_run_to(rig, PHASE_RESULT));
    match_leave(rig->match, 0);
    assert_int_equal(match_join(rig->match, "Next", false, false), 2);
    scene_run_s(rig, 3);
    assert_won_by(rig, 0);
    assert_string_equal(card(rig, 0)->name, "P0");
    assert_false(on_stage(rig, 0));
    MatchRules rules = scene_rules(MODE_BRAWL, false);
    assert_true(match_begin(rig->match, mode_rules(rules.mode), &rules, &rig->world->map,
                            &rig->world->tuning));
    assert_false(card(rig, 0)->present);
}

TEST(a_rounds_winner_who_leaves_is_shown_until_the_next_round) {
    Rig *rig = play(MODE_LAST, 3, false);
    win_round(rig, 1);
    match_leave(rig->match, 1);
    rig_step(rig);
    assert_int_equal(rig->status->winner.slot, 1);
    assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
    assert_false(card(rig, 1)->present);
}

TEST(an_unaided_fall_costs_a_point_even_if_the_player_spectates_or_leaves_in_it) {
    Rig *rig = play(MODE_BRAWL, 6, true);
    Team team = card(rig, 0)->team;
    scene_put(rig, 0, 0, STAND);
    match_set_spectating(rig->match, 0, true);
    assert_int_equal(card(rig, 0)->score, -1);
    scene_put(rig, 2, 0, STAND);
    match_leave(rig->match, 2);
    assert_int_equal(rig->status->team_scores[team], -2);

    scene_put(rig, 1, 8, STAND - 2);
    match_set_spectating(rig->match, 1, true);
    assert_int_equal(card(rig, 1)->score, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_tied_leaders_play_and_the_survivor_gains_the_winning_point),
        cmocka_unit_test(the_stage_shrinks_so_that_it_ends_within_30_s),
        cmocka_unit_test(of_two_who_fall_together_the_one_nearer_the_middle_wins),
        cmocka_unit_test(finalists_who_mirror_each_other_exactly_draw),
        cmocka_unit_test(if_all_finalists_go_at_once_the_next_best_play_for_the_win),
        cmocka_unit_test(a_newcomer_does_not_inherit_the_win_of_the_finalist_whose_slot_it_takes),
        cmocka_unit_test(the_last_team_on_the_stage_wins_and_nobody_changes_sides),
        cmocka_unit_test(last_is_won_by_three_rounds_even_after_seven),
        cmocka_unit_test(those_who_queue_for_a_duel_stay_out_of_its_sudden_death),
        cmocka_unit_test(a_winner_who_leaves_stays_the_winner_until_the_next_match),
        cmocka_unit_test(a_rounds_winner_who_leaves_is_shown_until_the_next_round),
        cmocka_unit_test(
            an_unaided_fall_costs_a_point_even_if_the_player_spectates_or_leaves_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, scene_close);
}
