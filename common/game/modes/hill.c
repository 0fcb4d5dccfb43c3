/* hill.c: a point for each second that one side has the hill to itself. */
#include "game/hill.h"

#include "game/mode_context.h"
#include "game/scores.h"

/* The hill is looked at only this often, so that its holder does not flicker in a scuffle. */
enum { LOOKS_PER_S = 5 };

typedef struct {
    Hill hill;
    /* For how long each has held the hill since their last point. */
    int32_t player_ticks[MATCH_SLOTS], team_ticks[TEAM_COUNT];
} HillState;

static void on_stage(const ModeContext *context) {
    HillState *state = context->state;
    state->hill = hill_find(&context->world->map);
}

static void on_warmup(const ModeContext *context) {
    HillState *state = context->state;
    *state = (HillState){.hill = state->hill};
}

static void on_entry(const ModeContext *context, int32_t slot) {
    HillState *state = context->state;
    state->player_ticks[slot] = 0;
}

static bool is_claiming(const ModeContext *context, int32_t slot) {
    const HillState *state = context->state;
    const Body *body = &context->world->bodies[slot];
    return body->present && body->shield_ticks == 0 && !context->roster->board.players[slot].away &&
           hill_holds(&state->hill, context->world, body);
}

static void find_holder(const ModeContext *context) {
    MatchStatus *status = context->status;
    Side holder = NOBODY;
    bool contested = false;
    for (int32_t slot = 0; slot < context->roster->slot_end && !contested; slot++) {
        if (!is_claiming(context, slot)) continue;
        contested =
            !side_equal(holder, NOBODY) && !side_equal(holder, side_of(context->roster, slot));
        holder = side_of(context->roster, slot);
    }
    status->hill_holder = contested ? NOBODY : holder;
    status->hill_contested = contested;
}

static void hold(const ModeContext *context, int32_t ticks, int32_t *held_ticks, int32_t *score) {
    *held_ticks += ticks;
    if (*held_ticks < context->world->tuning.tick_rate) return;
    *held_ticks -= context->world->tuning.tick_rate;
    (*score)++;
}

/* A team earns no faster for having several on the hill, but each one's card shows their time. */
static void reward_holder(const ModeContext *context, int32_t ticks) {
    HillState *state = context->state;
    MatchStatus *status = context->status;
    Team team = status->hill_holder.team;
    if (side_equal(status->hill_holder, NOBODY)) return;
    if (team != TEAM_NONE)
        hold(context, ticks, &state->team_ticks[team], &status->team_scores[team]);
    for (int32_t slot = 0; slot < context->roster->slot_end; slot++)
        if (is_claiming(context, slot))
            hold(context, ticks, &state->player_ticks[slot],
                 &context->roster->board.players[slot].score);
}

static bool judge(const ModeContext *context, Side *winner) {
    int32_t period = context->world->tuning.tick_rate / LOOKS_PER_S;
    if (context->status->ticks_left % period == 0) {
        find_holder(context);
        reward_holder(context, period);
    }
    return scores_decide(context->roster, winner);
}

const ModeRules HILL_RULES = {
    .title = "Hold the hill",
    .goal = "Keep the hill to yourself to score",
    .time_limit_s = 120,
    .score_limit = 30,
    .has_teams = true,
    .has_hill = true,
    .state_size = sizeof(HillState),
    .judge = judge,
    .on_stage = on_stage,
    .on_warmup = on_warmup,
    .on_entry = on_entry,
};
