#include "game/scores.h"

#include <string.h>

void scores_clear(Roster *roster) {
    MatchStatus *status = &roster->board.status;
    memset(status->team_scores, 0, sizeof status->team_scores);
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        PlayerCard *card = &roster->board.players[slot];
        card->score = card->ring_outs = card->falls = 0;
    }
}

void scores_add(Roster *roster, int32_t slot, int32_t points) {
    PlayerCard *card = &roster->board.players[slot];
    card->score += points;
    if (card->team != TEAM_NONE) roster->board.status.team_scores[card->team] += points;
}

void scores_award(Roster *roster, Side side, int32_t points) {
    if (side.slot != NO_SLOT)
        scores_add(roster, side.slot, points);
    else if (side.team != TEAM_NONE)
        roster->board.status.team_scores[side.team] += points;
}

static int32_t best_score(const Roster *roster) {
    const MatchStatus *status = &roster->board.status;
    if (status->teams)
        return int_max(status->team_scores[TEAM_RED], status->team_scores[TEAM_BLUE]);
    int32_t best = INT32_MIN;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (is_contender(card)) best = int_max(best, card->score);
    }
    return best;
}

Side scores_leader(const Roster *roster) {
    const MatchStatus *status = &roster->board.status;
    if (status->teams) {
        int32_t lead = status->team_scores[TEAM_RED] - status->team_scores[TEAM_BLUE];
        return lead == 0 ? NOBODY : (Side){NO_SLOT, lead > 0 ? TEAM_RED : TEAM_BLUE};
    }
    int32_t best = best_score(roster);
    Side leader = NOBODY;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (!is_contender(card) || card->score != best) continue;
        if (leader.slot != NO_SLOT) return NOBODY;
        leader.slot = slot;
    }
    return leader;
}

bool scores_limit_reached(const Roster *roster) {
    int32_t limit = roster->board.status.score_to_win;
    return limit > 0 && best_score(roster) >= limit;
}

bool scores_decide(const Roster *roster, Side *winner) {
    if (roster->board.status.ticks_left > 0 && !scores_limit_reached(roster)) return false;
    *winner = scores_leader(roster);
    return true;
}
