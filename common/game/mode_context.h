/* mode_context.h: the parts of a match that a mode's hooks may read and change. */
#pragma once

#include "game/match_rules.h"
#include "game/mode.h"
#include "game/roster.h"
#include "sim/rng.h"

struct ModeContext {
    World *world;
    Roster *roster;
    MatchStatus *status;     /* of the roster's scoreboard */
    const MatchRules *rules; /* with the mode's own limits filled in */
    Rng *rng;
    void *state; /* the mode's own: see ModeRules.state_size */
};
