/* party.c: short rounds of survival, each on another map and with a twist. A ring-out scores too,
 * so that nobody ends a party with nothing for having been second every time. */
#include "game/scores.h"
#include "game/survival.h"

static void on_stage(const ModeContext *context) {
    Survival *survival = context->state;
    int32_t limit_s = context->rules->time_limit_s;
    *survival = survival_plan(&context->world->map, limit_s * 2 / 5, limit_s);
}

static void on_ring_out(const ModeContext *context, int32_t slot, Credit credit) {
    (void)slot;
    if (credit.by_slot != NO_SLOT) scores_add(context->roster, credit.by_slot, 1);
}

static bool judge(const ModeContext *context, Side *winner) {
    return survival_judge(context->state, context, winner);
}

const ModeRules PARTY_RULES = {
    .title = "Party",
    .goal = "A point for a ring-out, three for the last one standing",
    .time_limit_s = 20,
    .has_rounds = true,
    .round_count = 8,
    .round_points = 3,
    .has_twists = true,
    .counts_survivors = true,
    .state_size = sizeof(Survival),
    .judge = judge,
    .on_stage = on_stage,
    .on_ring_out = on_ring_out,
};
