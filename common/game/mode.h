/* mode.h: all that makes one mode differ from another. Phases, spawns, teams and credit for
 * ring-outs are common to all. The match, the bots and the screen go by these fields, and never ask
 * which mode it is. Each mode is one file in modes/. */
#pragma once

#include "game/credit.h"

#include <stddef.h>

typedef struct ModeContext ModeContext; /* see mode_context.h */

typedef struct {
    const char *title;      /* such as "Last one standing" */
    const char *goal;       /* one short sentence, with no full stop */
    const char *final_hint; /* shown in the last seconds of play; may be NULL */

    int32_t time_limit_s, score_limit; /* the defaults; with a score limit of 0 there is none */
    bool has_teams;                    /* it can also be played in two teams */
    bool has_rounds;                   /* nobody respawns until the next round */
    int32_t round_points;              /* for the winner of a round */
    int32_t round_count;   /* of a match; with 0, rounds go on until the score limit is reached */
    bool has_twists;       /* each round is on another map, with a twist */
    bool has_hill;         /* the hill is drawn, its holder is named, and bots make for it */
    bool has_queue;        /* two play, and are shown by the clock; the standings list the queue */
    bool counts_survivors; /* the screen says how many are still standing */
    bool middle_wins;      /* when time is up, so bots make for the middle shortly before */

    /* The size of what the mode remembers. It starts as zeroes, and lasts as long as the Match:
     * from one map to the next, and while other modes are played. */
    size_t state_size;

    /* Called after each tick of play, with the clock at 0 on the last. Returns true to end the
     * round or the match, as it must when the clock is at 0. `winner` starts as nobody. */
    bool (*judge)(const ModeContext *context, Side *winner);

    /* The hooks from here on may be NULL. */

    /* The world has a new map or tuning. */
    void (*on_stage)(const ModeContext *context);
    /* A warm-up begins, and all scores have been cleared. */
    void (*on_warmup)(const ModeContext *context);
    /* The slot has a new Entrant: somebody joined, or began or ceased to spectate. */
    void (*on_entry)(const ModeContext *context, int32_t slot);
    /* Somebody joined, left, dropped, came back or changed role, or the phase changed. */
    void (*on_change)(const ModeContext *context);
    /* A player was rung out during play, other than in sudden death. */
    void (*on_ring_out)(const ModeContext *context, int32_t slot, Credit credit);
    /* The match has ended, and the status names its winner. */
    void (*on_result)(const ModeContext *context);
    /* Whether a contender takes part in this match's rounds. Without it, all do. */
    bool (*admits)(const ModeContext *context, int32_t slot);
} ModeRules;
