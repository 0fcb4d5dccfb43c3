/* contest.h: seeded series of whole matches, for the tests and the benchmark of the bots. */
#pragma once

#include "game/one_idea.h"
#include "game/rig.h"
#include "maps/builtin.h"

/* A level of bot, or a person with one idea. A person's input is not delayed. */
typedef enum {
    CONTESTANT_EASY = BOT_EASY,
    CONTESTANT_NORMAL = BOT_NORMAL,
    CONTESTANT_HARD = BOT_HARD,
    CONTESTANT_IDEA, /* and those after it, by Idea */
} Contestant;

static inline Contestant contestant_with(Idea idea) {
    return (Contestant)(CONTESTANT_IDEA + (int)idea);
}

enum { CONTEST_MAX_CONTESTANTS = 64 };

typedef struct {
    Tuning tuning;
    MatchRules rules;
    int32_t count;
    Contestant contestants[CONTEST_MAX_CONTESTANTS]; /* by slot; people come after bots */
    int32_t matches;                                 /* on each map */
    const char *map;                                 /* NULL for each of the default rotation */
} Contest;

typedef struct {
    int32_t matches, wins[CONTEST_MAX_CONTESTANTS], team_wins[TEAM_COUNT], draws;
    int32_t wins_from_left, wins_from_right; /* by where the winner stood at the first start */
    int32_t ring_outs, unaided_falls, play_ticks, longest_ticks;
    int32_t matches_without_ring_out;
    int32_t fewest_wins_on_a_map; /* of the first contestant */
    int32_t falls[CONTEST_MAX_CONTESTANTS], team_falls[TEAM_COUNT];
    int32_t match_ticks; /* from the first play to the result, with the pauses between rounds */
    int32_t sudden_deaths, longest_sudden_death_ticks; /* each with its countdown */
    int32_t wins_short_of_limit; /* in a mode that is played to a number of rounds won */
    int32_t waits, wait_ticks, longest_wait_ticks; /* from a fall to the next body */
} Tally;

/* Two contestants under the default tuning, with no time spent outside play. */
Contest contest_between(Mode mode, Contestant first, Contestant second, int32_t matches);
/* Adds more of the first contestant's kind, up to `count`. */
Contest contest_of(Contest contest, int32_t count, bool teams);

/* Plays the matches on each map, with other seeds on each. A party goes on to the maps after it. */
Tally contest_tour(Contest contest);

/* Of a hard bot that roams the stage by itself. */
int32_t contest_falls_alone(const Stage *stage, const Tuning *tuning, int32_t minutes);

/* Aborts with the cause if it does not load. */
Stage contest_stage(const char *id, const Tuning *tuning);
