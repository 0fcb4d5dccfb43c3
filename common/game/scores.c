#include "game/match_state.h"

#include <string.h>

void scores_clear(Match *match) {
    MatchStatus *status = &match->board.status;
    memset(status->team_scores, 0, sizeof status->team_scores);
    memset(match->team_hill_ticks, 0, sizeof match->team_hill_ticks);
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        PlayerCard *card = &match->board.players[slot];
        card->score = card->ring_outs = card->falls = 0;
        match->entrants[slot].hill_ticks = 0;
    }
}

void scores_add(Match *match, int32_t slot, int32_t points) {
    PlayerCard *card = &match->board.players[slot];
    card->score += points;
    if (card->team != TEAM_NONE) match->board.status.team_scores[card->team] += points;
}

static int32_t best_score(const Match *match) {
    const MatchStatus *status = &match->board.status;
    if (status->teams)
        return int_max(status->team_scores[TEAM_RED], status->team_scores[TEAM_BLUE]);
    int32_t best = INT32_MIN;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (is_contender(card)) best = int_max(best, card->score);
    }
    return best;
}

Side scores_leader(const Match *match) {
    const MatchStatus *status = &match->board.status;
    if (status->teams) {
        int32_t lead = status->team_scores[TEAM_RED] - status->team_scores[TEAM_BLUE];
        return lead == 0 ? NOBODY : (Side){NO_SLOT, lead > 0 ? TEAM_RED : TEAM_BLUE};
    }
    int32_t best = best_score(match);
    Side leader = NOBODY;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (!is_contender(card) || card->score != best) continue;
        if (leader.slot != NO_SLOT) return NOBODY;
        leader.slot = slot;
    }
    return leader;
}

bool scores_limit_reached(const Match *match) {
    return match->rules.score_limit > 0 && best_score(match) >= match->rules.score_limit;
}

bool scores_judge(Match *match, Side *winner) {
    if (match->board.status.ticks_left > 0 && !scores_limit_reached(match)) return false;
    *winner = scores_leader(match);
    return true;
}
