/* hill.c: a point for each second that one side has the hill to itself. */
#include "game/match_state.h"

/* The hill is looked at only this often, so that its holder does not flicker in a scuffle. */
enum { LOOKS_PER_S = 5 };

static bool is_claiming(const Match *match, int32_t slot) {
    const Body *body = &match->world.bodies[slot];
    return body->present && body->shield_ticks == 0 && !match->board.players[slot].away &&
           hill_holds(&match->hill, &match->world, body);
}

static void find_holder(Match *match) {
    MatchStatus *status = &match->board.status;
    Side holder = NOBODY;
    bool contested = false;
    for (int32_t slot = 0; slot < match->slot_end && !contested; slot++) {
        if (!is_claiming(match, slot)) continue;
        contested = !side_equal(holder, NOBODY) && !side_equal(holder, side_of(match, slot));
        holder = side_of(match, slot);
    }
    status->hill_holder = contested ? NOBODY : holder;
    status->hill_contested = contested;
}

static void hold(const Match *match, int32_t ticks, int32_t *held_ticks, int32_t *score) {
    *held_ticks += ticks;
    if (*held_ticks < match_ticks(match, 1)) return;
    *held_ticks -= match_ticks(match, 1);
    (*score)++;
}

/* A team earns no faster for having several on the hill, but each one's card shows their time. */
static void reward_holder(Match *match, int32_t ticks) {
    MatchStatus *status = &match->board.status;
    Team team = status->hill_holder.team;
    if (side_equal(status->hill_holder, NOBODY)) return;
    if (team != TEAM_NONE)
        hold(match, ticks, &match->team_hill_ticks[team], &status->team_scores[team]);
    for (int32_t slot = 0; slot < match->slot_end; slot++)
        if (is_claiming(match, slot))
            hold(match, ticks, &match->entrants[slot].hill_ticks,
                 &match->board.players[slot].score);
}

static bool judge(Match *match, Side *winner) {
    int32_t period = match_ticks(match, 1) / LOOKS_PER_S;
    if (match->board.status.ticks_left % period == 0) {
        find_holder(match);
        reward_holder(match, period);
    }
    return scores_judge(match, winner);
}

const ModeRules HILL_RULES = {
    .has_teams = true,
    .time_limit_s = 120,
    .score_limit = 30,
    .judge = judge,
};
