/* last.c: the last one standing wins the round, on a stage that crumbles from its edges. */
#include "game/survival.h"

static void on_stage(const ModeContext *context) {
    Survival *survival = context->state;
    int32_t limit_s = context->rules->time_limit_s;
    *survival = survival_plan(&context->world->map, limit_s / 2, limit_s);
}

static bool judge(const ModeContext *context, Side *winner) {
    return survival_judge(context->state, context, winner);
}

const ModeRules LAST_RULES = {
    .title = "Last one standing",
    .goal = "Stay on while the stage crumbles",
    .time_limit_s = 60,
    .score_limit = 3,
    .has_rounds = true,
    .round_points = 1,
    .counts_survivors = true,
    .state_size = sizeof(Survival),
    .judge = judge,
    .on_stage = on_stage,
};
