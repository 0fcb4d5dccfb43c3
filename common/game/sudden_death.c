#include "game/sudden_death.h"

enum { CRUMBLE_START_S = 3 };

/* Somebody in a duel's queue has no part in the match. */
static bool is_in_the_running(const PlayerCard *card) {
    return is_contender(card) && card->queue_place == 0;
}

/* The score of whoever is in second place, which is the best score if that is shared. */
static int32_t second_score(const Roster *roster) {
    int32_t first = INT32_MIN, second = INT32_MIN;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (!is_in_the_running(card)) continue;
        second = int_max(second, int_min(first, card->score));
        first = int_max(first, card->score);
    }
    return second;
}

void sudden_death_choose_finalists(Roster *roster) {
    int32_t needed = roster->board.status.teams ? INT32_MIN : second_score(roster);
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        roster->entrants[slot].is_finalist = is_in_the_running(card) && card->score >= needed;
    }
}

static bool has_a_finalist(const Roster *roster, Side side) {
    for (int32_t slot = 0; slot < roster->slot_end; slot++)
        if (roster->entrants[slot].is_finalist && side_equal(side_of(roster, slot), side))
            return true;
    return false;
}

bool sudden_death_is_deserted(const Roster *roster) {
    for (int32_t slot = 0; slot < roster->slot_end; slot++)
        if (roster->entrants[slot].is_finalist) return false;
    return true;
}

SuddenDeath sudden_death_plan(const ModeContext *context) {
    int32_t length_s = int_min(context->rules->time_limit_s, SUDDEN_DEATH_PLAY_S);
    return (SuddenDeath){survival_plan(&context->world->map, CRUMBLE_START_S, length_s), NOBODY};
}

bool sudden_death_judge(SuddenDeath *sudden_death, const ModeContext *context, Side *winner) {
    /* Whoever was best placed may have left since, and somebody else may have that slot now. */
    Side best_placed = sudden_death->best_placed;
    *winner = has_a_finalist(context->roster, best_placed) ? best_placed : NOBODY;
    if (survival_judge(&sudden_death->survival, context, winner)) return true;
    sudden_death->best_placed = survival_nearest_to_middle(context);
    return false;
}
