/* sudden_death.h: how a match that has run its course without a winner gets one. The leaders alone
 * play one short round on a crumbling stage, and the last side on it gains a point. */
#pragma once

#include "game/survival.h"

/* Together they keep sudden death under 30 s. A match's own shorter times apply instead. */
enum { SUDDEN_DEATH_COUNTDOWN_S = 3, SUDDEN_DEATH_PLAY_S = 25 };

typedef struct {
    Survival survival;
    Side best_placed; /* after the last tick that left opponents on the stage */
} SuddenDeath;

/* Sets each entrant's `is_finalist`: both teams, or else all who share the best score. A sole
 * leader who has yet to reach the score limit meets those with the next best. */
void sudden_death_choose_finalists(Roster *roster);

/* Whether every finalist has left or become a spectator. */
bool sudden_death_is_deserted(const Roster *roster);

/* Call as its play begins. */
SuddenDeath sudden_death_plan(const ModeContext *context);

/* Like ModeRules.judge. If the last bodies fall together or outlast the clock, the one nearest the
 * middle wins. */
bool sudden_death_judge(SuddenDeath *sudden_death, const ModeContext *context, Side *winner);
