/* mode.h: what makes one mode differ from another. Phases, spawns and teams are common to all. */
#pragma once

#include "game/credit.h"
#include "game/match.h"

typedef struct {
    bool has_teams;
    bool has_rounds; /* then nobody respawns, and the winner of a round gets a point */
    int32_t time_limit_s, score_limit;

    /* Called after each tick of play, with the clock at 0 on the last. Returns true, with the
     * winner or nobody, to end the round or the match, as it must when the clock is at 0. */
    bool (*judge)(Match *match, Side *winner);

    /* The rest may be NULL. */
    void (*on_ring_out)(Match *match, int32_t slot, Credit credit);
    /* Whether a contender takes part in this match's rounds. Without it, all do. */
    bool (*admits)(const Match *match, int32_t slot);
    /* Somebody joined, left, dropped, came back or changed role, or the phase changed. */
    void (*on_change)(Match *match);
    void (*on_result)(Match *match);
} ModeRules;

extern const ModeRules BRAWL_RULES, LAST_RULES, HILL_RULES, DUEL_RULES;
