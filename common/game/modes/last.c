/* last.c: the last one standing wins the round, on a stage that crumbles from its edges. */
#include "game/crumble.h"
#include "game/mode_context.h"

/* The stage is gone this long before time is up, so that all have fallen, one of them last. */
enum { FALL_S = 2 };

static void on_stage(const ModeContext *context) {
    Crumble *crumble = context->state;
    int32_t limit_s = context->rules->time_limit_s, start_s = limit_s / 2;
    *crumble = crumble_plan(&context->world->map, start_s, limit_s - FALL_S - start_s);
}

static int32_t elapsed_s(const ModeContext *context) {
    int32_t rate = context->world->tuning.tick_rate;
    return (context->rules->time_limit_s * rate - context->status->ticks_left) / rate;
}

static bool judge(const ModeContext *context, Side *winner) {
    crumble_apply(context->state, elapsed_s(context), &context->world->map, context->status);
    int32_t standing = 0, survivor = NO_SLOT;
    for (int32_t slot = 0; slot < context->roster->slot_end; slot++) {
        if (!context->world->bodies[slot].present) continue;
        standing++;
        survivor = slot;
    }
    if (standing == 1) winner->slot = survivor;
    return standing <= 1 || context->status->ticks_left == 0;
}

const ModeRules LAST_RULES = {
    .title = "Last one standing",
    .goal = "Stay on while the stage crumbles",
    .time_limit_s = 60,
    .score_limit = 3,
    .has_rounds = true,
    .counts_survivors = true,
    .state_size = sizeof(Crumble),
    .judge = judge,
    .on_stage = on_stage,
};
