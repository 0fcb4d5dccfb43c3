/* brawl.c: most ring-outs when the clock runs out. */
#include "game/match_state.h"

static void on_ring_out(Match *match, int32_t slot, Credit credit) {
    if (credit.by_slot != NO_SLOT)
        scores_add(match, credit.by_slot, 1);
    else if (!credit.pushed && !match->board.players[slot].away)
        scores_add(match, slot, -1);
}

const ModeRules BRAWL_RULES = {
    .has_teams = true,
    .time_limit_s = 120,
    .judge = scores_judge,
    .on_ring_out = on_ring_out,
};
