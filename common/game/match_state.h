/* match_state.h: the inside of a Match. Only match.c, flow.c and players.c see it. */
#pragma once

#include "game/lives.h"
#include "game/sudden_death.h"
#include "game/wardrobe.h"

typedef struct Match {
    World world;
    StepReport report;
    Rng rng;
    Roster roster;
    Wardrobe wardrobe;
    Lives lives;
    MatchRules rules; /* with the mode's own limits filled in */
    const ModeRules *mode;
    ModeContext context;                /* what the mode's hooks are given */
    void *mode_states[MATCH_MAX_MODES]; /* by Mode; each is allocated when it is first played */
    SuddenDeath sudden_death;
    TwistDeck twists;
    bool wants_stage;
} Match;

static inline int32_t match_ticks(const Match *match, int32_t seconds) {
    return seconds * match->world.tuning.tick_rate;
}
