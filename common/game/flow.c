#include "game/flow.h"

#include "game/players.h"
#include "game/scores.h"

enum { ROUND_OVER_S = 2, FEWEST_CONTENDERS = 2 };

static const Flow FLOW_OF_PHASE[PHASE_COUNT] = {
    [PHASE_WARMUP] = FLOW_RUNNING,     [PHASE_COUNTDOWN] = FLOW_HELD, [PHASE_PLAY] = FLOW_RUNNING,
    [PHASE_ROUND_OVER] = FLOW_TIME_UP, [PHASE_RESULT] = FLOW_TIME_UP,
};

void flow_apply_pause(Match *match) {
    MatchStatus *status = &match->roster.board.status;
    status->clock_runs = !status->paused && status->ticks_left > 0;
    match->world.flow = status->paused ? FLOW_PAUSED : FLOW_OF_PHASE[status->phase];
}

static void enter(Match *match, Phase phase, int32_t seconds, Side winner) {
    MatchStatus *status = &match->roster.board.status;
    roster_sweep(&match->roster);
    status->phase = phase;
    status->ticks_left = match_ticks(match, seconds);
    status->winner = winner;
    status->hill_holder = NOBODY;
    status->hill_contested = false;
    status->doomed_columns = match->world.map.crumbled_columns;
    players_changed(match);
}

static void line_up(Match *match) {
    for (int32_t slot = 0; slot < match->roster.slot_end; slot++) {
        PlayerCard *card = &match->roster.board.players[slot];
        if (is_contender(card)) card->role = players_role_on_arrival(match, slot);
    }
    match->world.map.crumbled_columns = 0;
    match->roster.board.status.doomed_columns = 0;
    lives_line_up(&match->lives);
}

void flow_begin_warmup(Match *match) {
    scores_clear(&match->roster);
    if (match->mode->on_warmup) match->mode->on_warmup(&match->context);
    match->roster.board.status.round = 0;
    match->roster.board.status.sudden_death = match->wants_stage = false;
    enter(match, PHASE_WARMUP, 0, NOBODY);
    line_up(match);
    flow_apply_pause(match);
}

/* Every round starts here, and so do sudden death and a match without rounds. */
static void begin_countdown(Match *match) {
    MatchStatus *status = &match->roster.board.status;
    int32_t seconds = match->rules.countdown_s;
    if (status->sudden_death) seconds = int_min(seconds, SUDDEN_DEATH_COUNTDOWN_S);
    status->round += match->mode->has_rounds;
    enter(match, PHASE_COUNTDOWN, seconds, NOBODY);
    line_up(match);
    match->wants_stage = match->mode->has_twists;
}

static void begin_play(Match *match) {
    int32_t seconds = match->rules.time_limit_s;
    if (match->roster.board.status.sudden_death) {
        match->sudden_death = sudden_death_plan(&match->context);
        seconds = match->sudden_death.survival.length_s;
    }
    enter(match, PHASE_PLAY, seconds, NOBODY);
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) match->lives.credits[body] = NO_CREDIT;
    for (int32_t slot = 0; slot < match->roster.slot_end; slot++) {
        PlayerCard *card = &match->roster.board.players[slot];
        if (is_contender(card) && !match->world.bodies[slot].present)
            card->role = players_role_on_arrival(match, slot);
    }
}

/* Every match that is played out ends here. If it is drawn, `winner` is nobody. */
static void begin_result(Match *match, Side winner) {
    enter(match, PHASE_RESULT, match->rules.result_s, winner);
    if (match->mode->on_result) match->mode->on_result(&match->context);
}

/* With rounds, a match cannot go on once all but one of those in it have left. */
static bool is_walkover(const Match *match, Side *winner) {
    if (!match->mode->has_rounds) return false;
    *winner = NOBODY;
    for (int32_t slot = 0; slot < match->roster.slot_end; slot++) {
        if (!is_contender(&match->roster.board.players[slot]) || !players_is_admitted(match, slot))
            continue;
        if (winner->slot != NO_SLOT) return false;
        winner->slot = slot;
    }
    return true;
}

/* Whether all has been played that everybody takes part in. Rounds that are played to a score are
 * limited too, as drawn rounds and a wide field could keep such a match going for ever. */
static bool has_run_its_course(const Match *match) {
    const ModeRules *mode = match->mode;
    int32_t rounds = mode->round_count > 0 ? mode->round_count : 2 * match->rules.score_limit + 1;
    return !mode->has_rounds || match->roster.board.status.round >= rounds ||
           scores_limit_reached(&match->roster);
}

/* Returns nobody while the match needs more play. */
static Side match_winner(const Match *match) {
    bool needs_score = match->mode->has_rounds && match->mode->round_count == 0;
    bool is_over = needs_score ? scores_limit_reached(&match->roster) : has_run_its_course(match);
    return is_over ? scores_leader(&match->roster) : NOBODY;
}

/* After a round, or after play without rounds: to the result, sudden death or the next round. */
static void go_on(Match *match) {
    Side winner = match_winner(match);
    if (!side_equal(winner, NOBODY)) {
        begin_result(match, winner);
        return;
    }
    if (has_run_its_course(match)) {
        match->roster.board.status.sudden_death = true;
        sudden_death_choose_finalists(&match->roster);
    }
    begin_countdown(match);
}

static void end_round(Match *match, Side winner, int32_t points) {
    scores_award(&match->roster, winner, points);
    if (match->mode->has_rounds && side_equal(match_winner(match), NOBODY))
        enter(match, PHASE_ROUND_OVER, ROUND_OVER_S, winner);
    else
        go_on(match);
}

/* If the finalists have all gone, the match goes on among the rest. Otherwise only finalists who
 * mirror each other exactly, as idle ones do, or who are all away leave it without a winner.
 * Another sudden death would end the same way, so the match ends there. */
static void advance_sudden_death(Match *match) {
    Side winner = NOBODY;
    if (!sudden_death_judge(&match->sudden_death, &match->context, &winner)) return;
    if (sudden_death_is_deserted(&match->roster))
        go_on(match);
    else if (side_equal(winner, NOBODY))
        begin_result(match, scores_leader(&match->roster));
    else
        end_round(match, winner, 1);
}

static void advance_warmup(Match *match, bool clock_ran) {
    MatchStatus *status = &match->roster.board.status;
    if (status->in_lobby || roster_contenders(&match->roster, false) < FEWEST_CONTENDERS) {
        status->ticks_left = 0;
        return;
    }
    if (!clock_ran) status->ticks_left = match_ticks(match, match->rules.warmup_s);
    if (status->ticks_left == 0) begin_countdown(match);
}

static void advance_play(Match *match) {
    Side winner = NOBODY;
    if (match->roster.board.status.sudden_death)
        advance_sudden_death(match);
    else if (match->mode->judge(&match->context, &winner))
        end_round(match, winner, match->mode->round_points);
}

static void advance_contest(Match *match) {
    const MatchStatus *status = &match->roster.board.status;
    int32_t contenders = roster_contenders(&match->roster, true);
    bool yet_to_start =
        status->phase == PHASE_COUNTDOWN && status->round <= 1 && !status->sudden_death;
    Side last_one = NOBODY;
    bool walkover = is_walkover(match, &last_one);
    if (contenders == 0 || (yet_to_start && (walkover || contenders < FEWEST_CONTENDERS)))
        flow_begin_warmup(match);
    else if (walkover)
        begin_result(match, last_one);
    else if (status->phase == PHASE_PLAY)
        advance_play(match);
    else if (status->ticks_left == 0 && status->phase == PHASE_COUNTDOWN)
        begin_play(match);
    else if (status->ticks_left == 0)
        go_on(match);
}

void flow_advance(Match *match) {
    MatchStatus *status = &match->roster.board.status;
    bool clock_ran = status->clock_runs;
    status->ticks_left -= clock_ran;
    if (status->phase == PHASE_WARMUP)
        advance_warmup(match, clock_ran);
    else if (status->phase != PHASE_RESULT)
        advance_contest(match);
    flow_apply_pause(match);
}
