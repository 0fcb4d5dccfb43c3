/* The flow of a match, its roster, spawns and credit. The modes have a suite of their own. */
#include "game/scene.h"

static const char FLAT[] = "................................\n"
                           "................................\n"
                           "....S......S........S......S....\n"
                           "..############################..\n"
                           "................................\n";
enum { STAND = 2, RATE = 60 };

static const Input RIGHT = {.move = MOVE_FULL};

static Rig *brawl(int32_t people) {
    return scene_play(FLAT, scene_rules(MODE_BRAWL, false), people);
}

static const PlayerCard *card(const Rig *rig, int32_t slot) {
    return &rig->board->players[slot];
}

static int32_t count_bodies(const Rig *rig) {
    int32_t count = 0;
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) count += rig->world->bodies[i].present;
    return count;
}

static int32_t team_size(const Rig *rig, Team team) {
    int32_t size = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) size += card(rig, slot)->team == team;
    return size;
}

/* One walks into the other mid-stage, and is then put well away. */
static void nudge(Rig *rig, int32_t pusher, int32_t pushed) {
    scene_put(rig, pusher, 14, STAND);
    Fixed start = scene_put(rig, pushed, 15, STAND)->x;
    rig->held[pusher] = RIGHT;
    rig_run(rig, 12);
    rig->held[pusher] = (Input){0};
    assert_true(rig->world->bodies[pushed].x > start);
    scene_put(rig, pusher, 6 + 2 * pusher, STAND);
}

TEST(a_lone_player_moves_at_once_and_waits_in_the_warmup) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, false), 1);
    rig_step(rig);
    Body start = rig->world->bodies[0];
    assert_true(start.present);
    rig->held[0] = RIGHT;
    rig_step(rig);
    assert_true(rig->world->bodies[0].x > start.x);
    scene_run_s(rig, 30);
    assert_true(rig->ring_outs > 1);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_int_equal(rig->status->phase, PHASE_WARMUP);
    assert_false(rig->status->clock_runs);
    assert_int_equal(rig->status->ticks_left, 0);
}

TEST(play_begins_five_seconds_after_a_second_player_comes) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, false), 2);
    assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
    assert_int_equal(rig->world->flow, FLOW_HELD);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    assert_int_equal(rig->world->flow, FLOW_RUNNING);
    assert_between(rig->ticks, 5 * RATE, 5 * RATE + 2);
}

TEST(the_clock_falls_by_one_a_tick_until_the_match_is_over) {
    MatchRules rules = scene_rules(MODE_BRAWL, false);
    rules.time_limit_s = 4;
    Rig *rig = scene_open(FLAT, rules, 2);
    while (!match_is_over(rig->match)) {
        MatchStatus before = *rig->status;
        rig_step(rig);
        require(rig->ticks < 60 * RATE);
        if (before.clock_runs && before.phase == rig->status->phase)
            assert_int_equal(rig->status->ticks_left, before.ticks_left - 1);
    }
    /* Nobody scores, so sudden death has a countdown and play of its own. */
    assert_int_equal(rig->ticks, (2 + 2 * (3 + 4) + 8) * RATE + 1);
    assert_int_equal(rig->world->flow, FLOW_TIME_UP);
    assert_false(rig->status->clock_runs);
}

TEST(a_pause_stops_all_but_the_tick) {
    Rig *rig = brawl(2);
    rig->held[0] = RIGHT;
    match_set_paused(rig->match, true);
    Fixed x = rig->world->bodies[0].x;
    Tick tick = rig->world->tick;
    int32_t ticks_left = rig->status->ticks_left;
    rig_run(rig, 100);
    assert_int_equal(tick_diff(rig->world->tick, tick), 100);
    assert_int_equal(rig->world->bodies[0].x, x);
    assert_int_equal(rig->status->ticks_left, ticks_left);
    assert_false(rig->status->clock_runs);
    match_set_paused(rig->match, false);
    rig_step(rig);
    assert_int_equal(rig->status->ticks_left, ticks_left - 1);
    assert_true(rig->world->bodies[0].x > x);
}

TEST(an_emptied_server_goes_back_to_waiting) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Rig *rig = scene_play(FLAT, scene_rules(mode, true), 2);
        match_leave(rig->match, 0);
        match_leave(rig->match, 1);
        rig_step(rig);
        assert_int_equal(rig->status->phase, PHASE_WARMUP);
        assert_int_equal(rig->status->round, 0);
        assert_false(rig->status->clock_runs);
        assert_int_equal(count_bodies(rig), 0);
    }
}

TEST(a_first_countdown_is_called_off_when_one_of_two_leaves) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Rig *rig = scene_open(FLAT, scene_rules(mode, false), 2);
        assert_true(rig_run_to(rig, PHASE_COUNTDOWN));
        match_leave(rig->match, 0);
        rig_step(rig);
        assert_int_equal(rig->status->phase, PHASE_WARMUP);
        assert_true(rig->world->bodies[1].present);
    }
}

TEST(the_next_match_keeps_players_and_the_tick_and_clears_the_rest) {
    Rig *rig = brawl(2);
    scene_drop(rig, 0);
    match_set_ballot(rig->match, (const char *[]){"a", "b"}, 2);
    match_vote(rig->match, 1, 1);
    World before = *rig->world;
    MatchRules rules = scene_rules(MODE_HILL, true);
    assert_true(
        match_begin(rig->match, mode_rules(rules.mode), &rules, &before.map, &before.tuning));
    assert_int_equal(rig->world->tick, before.tick);
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++)
        assert_int_not_equal(rig->world->bodies[i].life, before.bodies[i].life);
    assert_int_equal(count_bodies(rig), 2);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_int_equal(card(rig, 0)->falls, 0);
    assert_int_equal(card(rig, 1)->vote, NO_VOTE);
    assert_int_equal(rig->status->ballot_size, 0);
    assert_int_equal(team_size(rig, TEAM_RED), 1);
    assert_int_equal(team_size(rig, TEAM_BLUE), 1);
}

TEST(a_shove_off_the_edge_scores_for_the_pusher) {
    Rig *rig = brawl(2);
    scene_put(rig, 0, 25, STAND);
    scene_put(rig, 1, 27, STAND);
    rig->held[0] = (Input){MOVE_FULL, BUTTON_DASH};
    rig_step(rig);
    rig->held[0] = (Input){0};
    scene_run_s(rig, 1.5);
    assert_int_equal(rig->ring_outs, 1);
    assert_int_equal(rig->last_ring_out.body, 1);
    assert_int_equal(rig->last_ring_out.by_slot, 0);
    assert_int_equal(card(rig, 0)->score, 1);
    assert_int_equal(card(rig, 0)->ring_outs, 1);
    assert_int_equal(card(rig, 1)->score, 0);
    assert_int_equal(card(rig, 1)->falls, 1);
}

TEST(credit_lapses_after_two_calm_seconds_and_then_a_fall_costs_a_point) {
    Rig *rig = brawl(2);
    nudge(rig, 0, 1);
    rig_run(rig, 2 * RATE - 1);
    scene_drop(rig, 1);
    assert_int_equal(rig->last_ring_out.by_slot, 0);

    rig = brawl(2);
    nudge(rig, 0, 1);
    rig_run(rig, 2 * RATE);
    scene_drop(rig, 1);
    assert_int_equal(rig->last_ring_out.by_slot, NO_SLOT);
    assert_int_equal(card(rig, 1)->score, -1);
}

TEST(credit_does_not_lapse_in_the_air) {
    Rig *rig = brawl(2);
    nudge(rig, 0, 1);
    for (int32_t tick = 0; tick < 5 * RATE; tick++) {
        scene_put(rig, 1, 15, -5);
        rig_step(rig);
    }
    scene_drop(rig, 1);
    assert_int_equal(rig->last_ring_out.by_slot, 0);
}

/* Slot 0 dashes into `middle`, which meets slot 1 this many tiles on. Gives who gets slot 1. */
static int32_t credit_through(Rig *rig, int32_t middle, int32_t tiles) {
    scene_put(rig, 0, 8, STAND);
    scene_put(rig, middle, 9, STAND)->faces_left = true;
    Fixed start = scene_put(rig, 1, 9 + tiles, STAND)->x;
    rig->held[0] = (Input){MOVE_FULL, BUTTON_DASH};
    rig_step(rig);
    rig->held[0] = (Input){0};
    rig_run(rig, 30);
    assert_true(rig->world->bodies[1].x > start);
    scene_drop(rig, 1);
    return rig->last_ring_out.by_slot;
}

TEST(credit_passes_through_a_chain_and_through_a_staggering_body) {
    assert_int_equal(credit_through(brawl(3), 2, 1), 0);
    assert_int_equal(credit_through(brawl(3), 2, 7), 0);
}

TEST(a_team_mate_neither_earns_credit_nor_takes_an_opponents_away) {
    Rig *rig = scene_play(FLAT, scene_rules(MODE_BRAWL, true), 4);
    assert_int_equal(card(rig, 0)->team, card(rig, 2)->team);
    for (int32_t slot = 0; slot < 4; slot++) scene_put(rig, slot, 4 + 2 * slot, STAND);
    nudge(rig, 0, 2);
    scene_drop(rig, 2);
    assert_int_equal(rig->last_ring_out.by_slot, NO_SLOT);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_int_equal(card(rig, 2)->score, 0);

    nudge(rig, 0, 3);
    nudge(rig, 1, 3);
    scene_drop(rig, 3);
    assert_int_equal(rig->last_ring_out.by_slot, 0);
    assert_int_equal(rig->status->team_scores[card(rig, 0)->team], 1);
}

TEST(a_newcomer_in_a_leavers_slot_inherits_nothing) {
    Rig *rig = brawl(2);
    nudge(rig, 0, 1);
    uint8_t life = rig->world->bodies[0].life;
    match_leave(rig->match, 0);
    assert_int_equal(match_join(rig->match, "New", false, false), 0);
    scene_drop(rig, 1);
    assert_int_equal(rig->last_ring_out.by_slot, NO_SLOT);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_int_equal(card(rig, 1)->score, 0);
    assert_true(rig->world->bodies[0].present);
    assert_int_not_equal(rig->world->bodies[0].life, life);
}

TEST(fleeing_to_the_spectators_denies_the_pusher_nothing) {
    Rig *rig = brawl(2);
    nudge(rig, 0, 1);
    match_set_spectating(rig->match, 1, true);
    assert_int_equal(card(rig, 0)->score, 1);
    assert_false(rig->world->bodies[1].present);
    match_set_spectating(rig->match, 1, false);
    rig_run(rig, 10);
    assert_false(rig->world->bodies[1].present);
    scene_run_s(rig, 2);
    assert_true(rig->world->bodies[1].present);
}

TEST(a_person_who_leaves_while_pushed_scores_but_a_bot_does_not) {
    Rig *rig = brawl(2);
    nudge(rig, 0, 1);
    match_leave(rig->match, 1);
    assert_int_equal(card(rig, 0)->score, 1);
    assert_int_equal(match_join(rig->match, "Bot", true, false), 1);
    rig_step(rig);
    bots_destroy(rig->bots);
    rig->bots = bots_create(1); /* they know no stage, and so stand still */
    rig_run(rig, BOT_LEAD_TICKS);
    nudge(rig, 0, 1);
    match_leave(rig->match, 1);
    assert_int_equal(card(rig, 0)->score, 1);
}

TEST(a_respawn_is_shielded_and_far_from_the_crowd) {
    Rig *rig = brawl(4);
    uint8_t life = rig->world->bodies[3].life;
    for (int32_t slot = 0; slot < 3; slot++) scene_put(rig, slot, 6 + 6 * slot, STAND);
    scene_drop(rig, 3);
    const Body *body = &rig->world->bodies[3];
    scene_run_s(rig, 1);
    assert_false(body->present);
    scene_run_s(rig, 1);
    assert_true(body->present);
    assert_int_not_equal(body->life, life);
    assert_int_equal(body->x, world_body_at_tile(rig->world, 27, STAND).x);
    assert_true(body->shield_ticks > 0);
    scene_run_s(rig, 1.5);
    assert_int_equal(body->shield_ticks, 0);
}

TEST(a_full_match_spawns_apart_from_a_single_mark) {
    enum { WIDTH = 300 };
    char drawing[3 * (WIDTH + 1) + 1] = {0};
    for (size_t row = 0; row < 3; row++) {
        memset(drawing + row * (WIDTH + 1), row == 2 ? '#' : '.', WIDTH);
        drawing[row * (WIDTH + 1) + WIDTH] = '\n';
    }
    drawing[WIDTH + 1 + 40] = 'S';
    Rig *rig = scene_play(drawing, scene_rules(MODE_LAST, false), MATCH_MAX_PLAYERS);
    assert_int_equal(count_bodies(rig), MATCH_MAX_PLAYERS);
    const Body *bodies = rig->world->bodies;
    for (int32_t a = 0; a < MATCH_MAX_PLAYERS; a++)
        for (int32_t b = 0; b < a; b++)
            assert_true(int_abs(bodies[a].x - bodies[b].x) >= rig->world->tuning.body_width);
}

TEST(a_full_match_starts_even_on_a_tiny_stage) {
    Rig *rig = brawl(MATCH_MAX_PLAYERS);
    assert_int_equal(count_bodies(rig), MATCH_MAX_PLAYERS);
    assert_int_equal(match_join(rig->match, "Late", false, false), NO_SLOT);
    for (int32_t i = 0; i < MATCH_MAX_SPECTATORS; i++)
        assert_int_equal(match_join(rig->match, "Fan", false, true), MATCH_MAX_PLAYERS + i);
    assert_int_equal(match_join(rig->match, "Fan", false, true), NO_SLOT);
    match_set_spectating(rig->match, MATCH_MAX_PLAYERS, false);
    assert_int_equal(card(rig, MATCH_MAX_PLAYERS)->role, ROLE_SPECTATOR);
}

TEST(teams_start_at_their_own_marks) {
    Rig *rig = scene_play("................\n"
                          "..B.B..S...R.R..\n"
                          "################\n",
                          scene_rules(MODE_BRAWL, true), 4);
    for (int32_t slot = 0; slot < 4; slot++) {
        Fixed x = rig->world->bodies[slot].x;
        assert_true(card(rig, slot)->team == TEAM_RED ? x > PX(200) : x < PX(100));
    }
}

TEST(slimes_come_from_their_marks_pass_on_credit_and_come_back) {
    Rig *rig = scene_play("................................\n"
                          "................................\n"
                          "....S..........m...........S....\n"
                          "..############################..\n",
                          scene_rules(MODE_BRAWL, false), 2);
    assert_int_equal(count_bodies(rig), 3);
    assert_true(rig->world->bodies[MATCH_SLOTS].is_slime);
    assert_int_equal(credit_through(rig, MATCH_SLOTS, 4), 0);
    scene_drop(rig, MATCH_SLOTS);
    assert_int_equal(card(rig, 0)->score, 1);
    scene_run_s(rig, 5);
    assert_true(rig->world->bodies[MATCH_SLOTS].present);
}

TEST(an_away_player_keeps_the_score_and_stays_off_the_stage) {
    Rig *rig = brawl(2);
    match_set_away(rig->match, 0, true);
    scene_drop(rig, 0);
    scene_run_s(rig, 5);
    assert_int_equal(card(rig, 0)->score, 0);
    assert_false(rig->world->bodies[0].present);
    match_set_away(rig->match, 0, false);
    rig_step(rig);
    assert_true(rig->world->bodies[0].present);
}

TEST(only_an_idle_person_who_could_play_becomes_a_spectator) {
    MatchRules rules = scene_rules(MODE_BRAWL, false);
    rules.idle_s = 10;
    Rig *rig = scene_open(FLAT, rules, 3);
    match_join(rig->match, "Bot", true, false);
    rig->held[1].buttons = BUTTON_DOWN;
    match_set_away(rig->match, 2, true);
    rig_run(rig, 10 * RATE - 1);
    assert_int_equal(card(rig, 0)->role, ROLE_PLAYING);
    rig_step(rig);
    assert_int_equal(card(rig, 0)->role, ROLE_SPECTATOR);
    assert_false(rig->world->bodies[0].present);
    for (int32_t slot = 1; slot < 4; slot++) assert_int_equal(card(rig, slot)->role, ROLE_PLAYING);
}

TEST(a_change_of_team_must_keep_the_balance) {
    Rig *rig = scene_open(FLAT, scene_rules(MODE_BRAWL, true), 3);
    assert_int_equal(team_size(rig, TEAM_RED), 2);
    assert_false(match_choose_team(rig->match, 1, TEAM_RED));
    assert_true(match_choose_team(rig->match, 0, TEAM_BLUE));
    assert_int_equal(team_size(rig, TEAM_BLUE), 2);
    int32_t bot = match_join(rig->match, "Bot", true, false);
    assert_true(match_choose_team(rig->match, 1, TEAM_RED));
    assert_int_equal(card(rig, bot)->team, TEAM_BLUE);
    assert_false(match_choose_team(brawl(2)->match, 0, TEAM_RED));
}

TEST(in_play_a_person_evens_the_teams_only_on_respawning) {
    Rig *rig = scene_play(FLAT, scene_rules(MODE_BRAWL, true), 4);
    match_leave(rig->match, 1);
    match_leave(rig->match, 3);
    scene_run_s(rig, 1);
    assert_int_equal(team_size(rig, TEAM_RED), 2);
    scene_drop(rig, 0);
    scene_run_s(rig, 2);
    assert_int_equal(card(rig, 0)->team, TEAM_BLUE);
    assert_int_equal(card(rig, 2)->team, TEAM_RED);
}

TEST(the_vote_goes_to_the_most_votes_and_then_the_earliest_choice) {
    Match *match = brawl(3)->match;
    match_set_ballot(match, (const char *[]){"a", "b", "c"}, 3);
    assert_int_equal(match_elected(match), 0);
    match_vote(match, 0, 2);
    match_vote(match, 1, 1);
    assert_int_equal(match_elected(match), 1);
    match_vote(match, 2, 2);
    match_vote(match, 0, 3);
    match_vote(match, 0, -7);
    match_vote(match, 99, 1);
    match_vote(match, -1, 1);
    assert_int_equal(match_elected(match), 2);
    match_leave(match, 2);
    assert_int_equal(match_elected(match), 1);
}

TEST(names_are_read_in_any_letter_case) {
    Mode mode = MODE_BRAWL;
    assert_true(mode_from_name("DueL", &mode));
    assert_string_equal(mode_name(mode), "duel");
    assert_false(mode_from_name("due", &mode));
    assert_false(mode_from_name("duels", &mode));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_player_moves_at_once_and_waits_in_the_warmup),
        cmocka_unit_test(play_begins_five_seconds_after_a_second_player_comes),
        cmocka_unit_test(the_clock_falls_by_one_a_tick_until_the_match_is_over),
        cmocka_unit_test(a_pause_stops_all_but_the_tick),
        cmocka_unit_test(an_emptied_server_goes_back_to_waiting),
        cmocka_unit_test(a_first_countdown_is_called_off_when_one_of_two_leaves),
        cmocka_unit_test(the_next_match_keeps_players_and_the_tick_and_clears_the_rest),
        cmocka_unit_test(a_shove_off_the_edge_scores_for_the_pusher),
        cmocka_unit_test(credit_lapses_after_two_calm_seconds_and_then_a_fall_costs_a_point),
        cmocka_unit_test(credit_does_not_lapse_in_the_air),
        cmocka_unit_test(credit_passes_through_a_chain_and_through_a_staggering_body),
        cmocka_unit_test(a_team_mate_neither_earns_credit_nor_takes_an_opponents_away),
        cmocka_unit_test(a_newcomer_in_a_leavers_slot_inherits_nothing),
        cmocka_unit_test(fleeing_to_the_spectators_denies_the_pusher_nothing),
        cmocka_unit_test(a_person_who_leaves_while_pushed_scores_but_a_bot_does_not),
        cmocka_unit_test(a_respawn_is_shielded_and_far_from_the_crowd),
        cmocka_unit_test(a_full_match_spawns_apart_from_a_single_mark),
        cmocka_unit_test(a_full_match_starts_even_on_a_tiny_stage),
        cmocka_unit_test(teams_start_at_their_own_marks),
        cmocka_unit_test(slimes_come_from_their_marks_pass_on_credit_and_come_back),
        cmocka_unit_test(an_away_player_keeps_the_score_and_stays_off_the_stage),
        cmocka_unit_test(only_an_idle_person_who_could_play_becomes_a_spectator),
        cmocka_unit_test(a_change_of_team_must_keep_the_balance),
        cmocka_unit_test(in_play_a_person_evens_the_teams_only_on_respawning),
        cmocka_unit_test(the_vote_goes_to_the_most_votes_and_then_the_earliest_choice),
        cmocka_unit_test(names_are_read_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, NULL, scene_close);
}
