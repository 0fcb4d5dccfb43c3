/* last.c: the last one standing wins the round, on a stage that crumbles from its edges. */
#include "game/match_state.h"

/* The stage is gone FALL_S before the clock runs out, so that the last to fall can be told. */
enum { WARNING_S = 2, FALL_S = 2 };

static int32_t columns_gone(const Match *match, int32_t elapsed_s) {
    int32_t start_s = match->rules.time_limit_s / 2;
    if (elapsed_s <= int_max(start_s, WARNING_S)) return 0;
    int32_t span_s = int_max(match->rules.time_limit_s - FALL_S - start_s, 1);
    int32_t columns = (match->world.map.width + 1) / 2 - match->bare_columns;
    int32_t done_s = int_min(elapsed_s - start_s, span_s);
    return match->bare_columns + (int32_t)((int64_t)columns * done_s / span_s);
}

static void crumble(Match *match) {
    MatchStatus *status = &match->board.status;
    int32_t elapsed = match_ticks(match, match->rules.time_limit_s) - status->ticks_left;
    int32_t elapsed_s = elapsed / match->world.tuning.tick_rate;
    match->world.map.crumbled_columns = columns_gone(match, elapsed_s);
    status->doomed_columns = columns_gone(match, elapsed_s + WARNING_S);
}

static bool judge(Match *match, Side *winner) {
    crumble(match);
    int32_t standing = 0, survivor = NO_SLOT;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        if (!match->world.bodies[slot].present) continue;
        standing++;
        survivor = slot;
    }
    if (standing == 1) winner->slot = survivor;
    return standing <= 1 || match->board.status.ticks_left == 0;
}

const ModeRules LAST_RULES = {
    .has_rounds = true,
    .time_limit_s = 60,
    .score_limit = 3,
    .judge = judge,
};
