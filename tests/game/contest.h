/* contest.h: seeded series of whole matches, for the tests and the benchmark of the bots. */
#pragma once

#include "game/rig.h"
#include "maps/builtin.h"

/* A level of bot, or a person with one idea. A person's input is not delayed. */
typedef enum {
    CONTESTANT_EASY = BOT_EASY,
    CONTESTANT_NORMAL = BOT_NORMAL,
    CONTESTANT_HARD = BOT_HARD,
    CONTESTANT_STILL,
    CONTESTANT_DASHER, /* never walks or jumps, and dashes at the foe whenever that is safe */
    CONTESTANT_RUSHER, /* the same, but walks at the foe between dashes */
} Contestant;

enum { CONTEST_MAX_CONTESTANTS = 8 };

typedef struct {
    Tuning tuning;
    MatchRules rules;
    int32_t count;
    Contestant contestants[CONTEST_MAX_CONTESTANTS]; /* by slot; people come after bots */
    int32_t matches;                                 /* on each map */
} Contest;

typedef struct {
    int32_t matches, wins[CONTEST_MAX_CONTESTANTS], team_wins[TEAM_COUNT], draws;
    int32_t wins_from_left, wins_from_right; /* by where the winner stood at the first start */
    int32_t ring_outs, unaided_falls, play_ticks, longest_ticks;
    int32_t matches_without_ring_out;
    int32_t fewest_wins_on_a_map; /* of the first contestant */
    int32_t dashes, backsteps;
} Tally;

/* Two contestants under the default tuning, with no time spent outside play. */
Contest contest_between(Mode mode, Contestant first, Contestant second, int32_t matches);
/* Two more of the first contestant's kind. */
Contest contest_of_four(Contest contest, bool teams);

/* Plays the matches on each map of the default rotation, with other seeds on each. */
Tally contest_tour(Contest contest);

/* Of a hard bot that roams the stage by itself. */
int32_t contest_falls_alone(const Stage *stage, const Tuning *tuning, int32_t minutes);

/* Aborts with the cause if it does not load. */
Stage contest_stage(const char *id, const Tuning *tuning);
