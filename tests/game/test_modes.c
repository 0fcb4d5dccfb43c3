/* What each mode scores, and how its rounds and matches end. */
#include "game/hill.h"
#include "game/scene.h"

static const char FLAT[] = "................................\n"
                           "...............HH...............\n"
                           "....S......S...HH...S......S....\n"
                           "..############################..\n"
                           "................................\n";
enum { STAND = 2, HILL_COLUMN = 15, RATE = 60 };

static Rig *play(Mode mode, int32_t people) {
    return scene_play(FLAT, scene_rules(mode, false), people);
}

static const PlayerCard *card(const Rig *rig, int32_t slot) {
    return &rig->board->players[slot];
}

static bool on_stage(const Rig *rig, int32_t slot) {
    return rig->world->bodies[slot].present;
}

static void assert_ended(const Rig *rig, Phase phase, int32_t winner) {
    assert_string_equal(phase_name(rig->status->phase), phase_name(phase));
    assert_int_equal(rig->status->winner.slot, winner);
    assert_int_equal(rig->status->winner.team, TEAM_NONE);
}

static void run_out_the_clock(Rig *rig) {
    rig_run(rig, rig->status->ticks_left);
}

static void drop_both(Rig *rig) {
    scene_put(rig, 0, 0, rig->world->map.height + 4);
    scene_put(rig, 1, 31, rig->world->map.height + 4);
    rig_step(rig);
}

static void lose_rounds(Rig *rig, int32_t loser, int32_t rounds) {
    for (int32_t round = 0; round < rounds; round++) {
        assert_true(rig_run_to(rig, PHASE_PLAY));
        scene_drop(rig, loser);
    }
}

static void play_next_match(Rig *rig, Mode mode) {
    MatchRules rules = scene_rules(mode, false);
    assert_true(match_begin(rig->match, mode_rules(rules.mode), &rules, &rig->world->map,
                            &rig->world->tuning));
    assert_true(rig_run_to(rig, PHASE_PLAY));
}

TEST(brawl_goes_to_the_best_score_when_the_clock_runs_out) {
    Rig *rig = play(MODE_BRAWL, 2);
    assert_int_equal(rig->status->ticks_left, 120 * RATE);
    scene_drop(rig, 0);
    run_out_the_clock(rig);
    assert_ended(rig, PHASE_RESULT, 1);
    scene_drop(rig, 1);
    assert_int_equal(card(rig, 1)->score, 0);
}

TEST(brawl_ends_early_at_a_score_limit) {
    MatchRules rules = scene_rules(MODE_BRAWL, false);
    rules.score_limit = 1;
    Rig *rig = scene_play(FLAT, rules, 2);
    scene_put(rig, 0, 27, STAND)->faces_left = false;
    scene_put(rig, 1, 28, STAND);
    rig->held[0].buttons = BUTTON_DASH;
    scene_run_s(rig, 2);
    assert_ended(rig, PHASE_RESULT, 0);
}

TEST(brawl_lets_players_drop_in_and_out) {
    Rig *rig = play(MODE_BRAWL, 2);
    match_leave(rig->match, 0);
    scene_run_s(rig, 1);
    assert_int_equal(rig->status->phase, PHASE_PLAY);
    int32_t late = match_join(rig->match, "Late", false, false);
    rig_step(rig);
    assert_true(rig->world->bodies[late].shield_ticks > 0);
}

TEST(a_team_keeps_what_a_leaver_scored) {
    Rig *rig = scene_play(FLAT, scene_rules(MODE_BRAWL, true), 4);
    Team other = card(rig, 1)->team;
    scene_drop(rig, 0);
    match_leave(rig->match, 0);
    run_out_the_clock(rig);
    assert_int_equal(rig->status->winner.team, other);
}

TEST(a_spectator_has_no_body_and_cannot_win_or_start_a_match) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, false), 1);
    int32_t fan = match_join(rig->match, "Fan", false, true);
    scene_run_s(rig, 10);
    assert_int_equal(rig->status->phase, PHASE_WARMUP);
    int32_t rival = match_join(rig->match, "Rival", false, false);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    assert_false(on_stage(rig, fan));
    scene_drop(rig, 0);
    scene_drop(rig, rival);
    scene_run_s(rig, 2);
    scene_drop(rig, rival);
    run_out_the_clock(rig);
    assert_ended(rig, PHASE_RESULT, 0);
}

TEST(last_gives_the_round_to_the_survivor_and_the_match_to_three_rounds) {
    Rig *rig = play(MODE_LAST, 3);
    for (int32_t round = 1; round <= 3; round++) {
        assert_true(rig_run_to(rig, PHASE_PLAY));
        assert_int_equal(rig->status->round, round);
        scene_drop(rig, 0);
        scene_run_s(rig, 3);
        assert_false(on_stage(rig, 0));
        assert_int_equal(card(rig, 0)->role, ROLE_WAITING);
        scene_drop(rig, 1);
        assert_ended(rig, round < 3 ? PHASE_ROUND_OVER : PHASE_RESULT, 2);
        assert_int_equal(card(rig, 2)->score, round);
    }
}

TEST(a_latecomer_to_last_waits_for_the_next_round) {
    Rig *rig = play(MODE_LAST, 2);
    int32_t late = match_join(rig->match, "Late", false, false);
    scene_run_s(rig, 3);
    assert_false(on_stage(rig, late));
    scene_drop(rig, 0);
    assert_ended(rig, PHASE_ROUND_OVER, 1);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    assert_true(on_stage(rig, late));
}

TEST(the_stage_crumbles_inward_after_a_warning_and_is_whole_for_the_next_round) {
    Rig *rig = play(MODE_LAST, 2);
    scene_put(rig, 0, 5, STAND);
    scene_put(rig, 1, 20, STAND);
    scene_run_s(rig, 30);
    assert_int_equal(rig->world->map.crumbled_columns, 0);
    while (rig->status->phase == PHASE_PLAY) {
        int32_t doomed = rig->status->doomed_columns;
        scene_run_s(rig, 1.5);
        assert_true(rig->world->map.crumbled_columns <= doomed);
    }
    assert_ended(rig, PHASE_ROUND_OVER, 1);
    assert_between(rig->world->map.crumbled_columns, 6, 7);
    assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
    assert_int_equal(rig->world->map.crumbled_columns, 0);
    assert_int_equal(rig->status->doomed_columns, 0);
}

TEST(even_the_middle_falls_before_the_clock_runs_out) {
    Rig *rig = play(MODE_LAST, 2);
    scene_put(rig, 0, 15, STAND);
    scene_put(rig, 1, 16, STAND);
    rig_run(rig, rig->status->ticks_left - 1);
    assert_int_equal(rig->ring_outs, 2);
    assert_ended(rig, PHASE_ROUND_OVER, NO_SLOT);
}

TEST(a_leaver_is_out_of_the_round_and_the_last_to_stay_wins_the_match) {
    Rig *rig = play(MODE_LAST, 3);
    scene_drop(rig, 0);
    match_leave(rig->match, 1);
    rig_step(rig);
    assert_ended(rig, PHASE_ROUND_OVER, 2);
    match_leave(rig->match, 2);
    rig_step(rig);
    assert_ended(rig, PHASE_RESULT, 0);
}

TEST(a_player_who_is_away_loses_the_rounds_missed) {
    Rig *rig = play(MODE_DUEL, 2);
    match_set_away(rig->match, 0, true);
    scene_drop(rig, 0);
    assert_true(rig_run_to(rig, PHASE_RESULT));
    assert_ended(rig, PHASE_RESULT, 1);
    assert_int_equal(rig->status->round, 2);
}

TEST(the_hill_pays_a_point_a_second_to_whoever_has_it_alone) {
    Rig *rig = play(MODE_HILL, 2);
    scene_run_s(rig, 2);
    assert_int_equal(rig->status->hill_holder.slot, NO_SLOT);
    scene_put(rig, 1, HILL_COLUMN, STAND);
    scene_run_s(rig, 5);
    assert_int_equal(rig->status->hill_holder.slot, 1);
    assert_int_equal(card(rig, 1)->score, 5);

    scene_put(rig, 0, HILL_COLUMN + 1, STAND);
    scene_run_s(rig, 5);
    assert_true(rig->status->hill_contested);
    assert_int_equal(card(rig, 0)->score + card(rig, 1)->score, 5);

    scene_drop(rig, 0);
    scene_run_s(rig, 25);
    assert_ended(rig, PHASE_RESULT, 1);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_int_equal(card(rig, 1)->score, 30);
}

TEST(team_mates_share_the_hill_and_earn_no_faster) {
    Rig *rig = scene_play(FLAT, scene_rules(MODE_HILL, true), 4);
    Team team = card(rig, 0)->team;
    scene_put(rig, 0, HILL_COLUMN, STAND);
    scene_put(rig, 2, HILL_COLUMN + 1, STAND);
    scene_run_s(rig, 5);
    assert_int_equal(rig->status->team_scores[team], 5);
    assert_true(rig_run_to(rig, PHASE_RESULT));
    assert_int_equal(rig->status->winner.team, team);
}

TEST(a_shielded_or_absent_player_does_not_hold_the_hill) {
    Rig *rig = play(MODE_HILL, 2);
    scene_put(rig, 0, HILL_COLUMN, STAND)->shield_ticks = 10 * RATE;
    scene_put(rig, 1, HILL_COLUMN + 1, STAND);
    match_set_away(rig->match, 1, true);
    scene_run_s(rig, 3);
    assert_int_equal(rig->status->hill_holder.slot, NO_SLOT);
    assert_false(rig->status->hill_contested);
}

TEST(a_map_without_a_hill_gets_one_between_its_spawns) {
    Rig *rig = scene_play("....................\n"
                          "....................\n"
                          "..S..............S..\n"
                          "####################\n",
                          scene_rules(MODE_HILL, false), 2);
    TileRect hill = hill_stand_in(&rig->world->map);
    assert_int_equal(2 * hill.column + hill.width, rig->world->map.width);
    scene_put(rig, 0, hill.column, STAND);
    scene_put(rig, 1, hill.column + hill.width, STAND);
    scene_run_s(rig, 3);
    assert_int_equal(card(rig, 0)->score, 3);
    assert_int_equal(hill_stand_in(&play(MODE_HILL, 2)->world->map).width, 0);
}

TEST(a_duel_is_the_best_of_three_while_the_rest_watch) {
    Rig *rig = play(MODE_DUEL, 4);
    for (int32_t slot = 0; slot < 4; slot++) {
        assert_int_equal(on_stage(rig, slot), slot < 2);
        assert_int_equal(card(rig, slot)->queue_place, int_max(slot - 1, 0));
    }
    lose_rounds(rig, 0, 1);
    assert_ended(rig, PHASE_ROUND_OVER, 1);
    lose_rounds(rig, 1, 1);
    assert_ended(rig, PHASE_ROUND_OVER, 0);
    lose_rounds(rig, 0, 1);
    assert_ended(rig, PHASE_RESULT, 1);
}

TEST(the_winner_stays_and_the_loser_goes_to_the_back_of_the_queue) {
    static const int32_t CHALLENGERS[] = {0, 2, 3, 0};
    Rig *rig = play(MODE_DUEL, 4);
    for (size_t i = 0; i < 4; i++) {
        for (int32_t slot = 0; slot < 4; slot++)
            assert_int_equal(on_stage(rig, slot), slot == 1 || slot == CHALLENGERS[i]);
        lose_rounds(rig, CHALLENGERS[i], 2);
        play_next_match(rig, MODE_DUEL);
        assert_int_equal(card(rig, CHALLENGERS[i])->queue_place, 2);
    }
}

TEST(after_a_drawn_duel_both_go_to_the_back) {
    Rig *rig = play(MODE_DUEL, 4);
    while (rig->status->phase != PHASE_RESULT) {
        assert_true(rig_run_to(rig, PHASE_PLAY));
        drop_both(rig);
    }
    play_next_match(rig, MODE_DUEL);
    assert_true(on_stage(rig, 2) && on_stage(rig, 3));
}

TEST(at_time_over_the_duellist_nearer_the_middle_wins) {
    static const struct {
        int32_t columns[2], winner;
    } CASES[] = {{{10, 20}, 1}, {{20, 10}, 0}, {{12, 20}, 0}, {{11, 20}, NO_SLOT}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Rig *rig = play(MODE_DUEL, 2);
        for (int32_t slot = 0; slot < 2; slot++)
            scene_put(rig, slot, CASES[i].columns[slot], STAND);
        run_out_the_clock(rig);
        assert_ended(rig, PHASE_ROUND_OVER, CASES[i].winner);
    }
}

TEST(a_duellist_who_leaves_forfeits_even_when_ahead) {
    Rig *rig = play(MODE_DUEL, 4);
    lose_rounds(rig, 1, 1);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    match_leave(rig->match, 2);
    rig_step(rig);
    assert_int_equal(rig->status->phase, PHASE_PLAY);
    assert_int_equal(card(rig, 3)->queue_place, 1);
    match_leave(rig->match, 0);
    rig_step(rig);
    assert_ended(rig, PHASE_RESULT, 1);
}

TEST(people_queue_ahead_of_bots) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_DUEL, false), 0);
    bots_fill(rig->bots, rig->match, 4, BOT_EASY);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    assert_int_equal(card(rig, match_join(rig->match, "Person", false, false))->queue_place, 1);
}

TEST(nobody_is_idle_while_queueing_or_paused) {
    MatchRules rules = scene_rules(MODE_DUEL, false);
    rules.idle_s = 10;
    Rig *rig = scene_play(FLAT, rules, 3);
    match_set_paused(rig->match, true);
    scene_run_s(rig, 20);
    match_set_paused(rig->match, false);
    rig->held[0].buttons = rig->held[1].buttons = BUTTON_DOWN;
    scene_run_s(rig, 20);
    assert_true(on_stage(rig, 0) && on_stage(rig, 1));
    assert_int_equal(card(rig, 2)->role, ROLE_WAITING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brawl_goes_to_the_best_score_when_the_clock_runs_out),
        cmocka_unit_test(brawl_ends_early_at_a_score_limit),
        cmocka_unit_test(brawl_lets_players_drop_in_and_out),
        cmocka_unit_test(a_team_keeps_what_a_leaver_scored),
        cmocka_unit_test(a_spectator_has_no_body_and_cannot_win_or_start_a_match),
        cmocka_unit_test(last_gives_the_round_to_the_survivor_and_the_match_to_three_rounds),
        cmocka_unit_test(a_latecomer_to_last_waits_for_the_next_round),
        cmocka_unit_test(the_stage_crumbles_inward_after_a_warning_and_is_whole_for_the_next_round),
        cmocka_unit_test(even_the_middle_falls_before_the_clock_runs_out),
        cmocka_unit_test(a_leaver_is_out_of_the_round_and_the_last_to_stay_wins_the_match),
        cmocka_unit_test(a_player_who_is_away_loses_the_rounds_missed),
        cmocka_unit_test(the_hill_pays_a_point_a_second_to_whoever_has_it_alone),
        cmocka_unit_test(team_mates_share_the_hill_and_earn_no_faster),
        cmocka_unit_test(a_shielded_or_absent_player_does_not_hold_the_hill),
        cmocka_unit_test(a_map_without_a_hill_gets_one_between_its_spawns),
        cmocka_unit_test(a_duel_is_the_best_of_three_while_the_rest_watch),
        cmocka_unit_test(the_winner_stays_and_the_loser_goes_to_the_back_of_the_queue),
        cmocka_unit_test(after_a_drawn_duel_both_go_to_the_back),
        cmocka_unit_test(at_time_over_the_duellist_nearer_the_middle_wins),
        cmocka_unit_test(a_duellist_who_leaves_forfeits_even_when_ahead),
        cmocka_unit_test(people_queue_ahead_of_bots),
        cmocka_unit_test(nobody_is_idle_while_queueing_or_paused),
    };
    return cmocka_run_group_tests(tests, NULL, scene_close);
}
