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
    enter(match, PHASE_WARMUP, 0, NOBODY);
    line_up(match);
    flow_apply_pause(match);
}

/* Every round starts here, and so does a match without rounds. */
static void begin_countdown(Match *match) {
    match->roster.board.status.round += match->mode->has_rounds;
    enter(match, PHASE_COUNTDOWN, match->rules.countdown_s, NOBODY);
    line_up(match);
}

static void begin_play(Match *match) {
    enter(match, PHASE_PLAY, match->rules.time_limit_s, NOBODY);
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

/* Drawn rounds and a wide field could otherwise keep a match going for ever. */
static bool is_last_round(const Match *match) {
    return match->roster.board.status.round > 2 * match->rules.score_limit;
}

static void end_round(Match *match, Side winner) {
    if (winner.slot != NO_SLOT) scores_add(&match->roster, winner.slot, 1);
    if (scores_limit_reached(&match->roster) || is_last_round(match))
        begin_result(match, scores_leader(&match->roster));
    else
        enter(match, PHASE_ROUND_OVER, ROUND_OVER_S, winner);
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
    if (!match->mode->judge(&match->context, &winner)) return;
    if (match->mode->has_rounds)
        end_round(match, winner);
    else
        begin_result(match, winner);
}

static void advance_contest(Match *match) {
    const MatchStatus *status = &match->roster.board.status;
    int32_t contenders = roster_contenders(&match->roster, true);
    bool yet_to_start = status->phase == PHASE_COUNTDOWN && status->round <= 1;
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
        begin_countdown(match);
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
