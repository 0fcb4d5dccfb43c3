/* brawl.c: most ring-outs when the clock runs out. */
#include "game/mode_context.h"
#include "game/scores.h"

static void on_ring_out(const ModeContext *context, int32_t slot, Credit credit) {
    if (credit.by_slot != NO_SLOT)
        scores_add(context->roster, credit.by_slot, 1);
    else if (!credit.pushed && !context->roster->board.players[slot].away)
        scores_add(context->roster, slot, -1);
}

static bool judge(const ModeContext *context, Side *winner) {
    return scores_decide(context->roster, winner);
}

const ModeRules BRAWL_RULES = {
    .title = "Brawl",
    .goal = "Shove the others off the stage to score",
    .time_limit_s = 120,
    .has_teams = true,
    .judge = judge,
    .on_ring_out = on_ring_out,
};
