/* match_state.h: the inside of a Match, shared by the files that run it. */
#pragma once

#include "game/hill.h"
#include "game/mode.h"
#include "game/spawns.h"

/* What a match knows about a participant beyond the card. */
typedef struct {
    uint64_t ticket; /* grows with each arrival at the back of the queue */
    int32_t idle_ticks;
    int32_t hill_ticks; /* held toward the next point */
    bool duelling, champion;
} Entrant;

struct Match {
    World world;
    StepReport report;
    Scoreboard board;
    MatchRules rules; /* with the mode's own limits filled in */
    const ModeRules *mode;
    Rng rng;
    Spawns spawns;
    Hill hill;
    int32_t bare_columns; /* at both edges of the map, with nothing to stand on */
    int32_t team_hill_ticks[TEAM_COUNT];
    uint64_t last_ticket;
    int32_t slot_end; /* see match_slot_end */
    Entrant entrants[MATCH_SLOTS];
    Credit credits[WORLD_MAX_BODIES];
    int32_t respawn_ticks[WORLD_MAX_BODIES];
};

static const Side NOBODY = {.slot = NO_SLOT, .team = TEAM_NONE};

static inline int32_t match_ticks(const Match *match, int32_t seconds) {
    return seconds * match->world.tuning.tick_rate;
}

/* A contender is any participant but a spectator. */
static inline bool is_contender(const PlayerCard *card) {
    return card->present && card->role != ROLE_SPECTATOR;
}

static inline Side side_of(const Match *match, int32_t slot) {
    Team team = match->board.players[slot].team;
    return (Side){.slot = team == TEAM_NONE ? slot : NO_SLOT, .team = team};
}

static inline bool side_equal(Side a, Side b) {
    return a.slot == b.slot && a.team == b.team;
}

/* flow.c: the phases. */
void flow_begin_warmup(Match *match);
void flow_advance(Match *match);
void flow_apply_pause(Match *match);
/* The role that a contender who arrives now is given. */
Role flow_role_on_arrival(const Match *match, int32_t slot);

/* lives.c: bodies entering and leaving the stage. */
void lives_line_up(Match *match);
void lives_remove(Match *match, int32_t body);
void lives_list(const Match *match, BodyList *list);
void lives_ring_out(Match *match, const BodyList *list, MatchEvents *events);
void lives_respawn(Match *match);
/* Takes a body off without a fall. Whoever was pushing a person out still scores. */
void lives_withdraw(Match *match, int32_t slot);

/* roster.c: who takes part. */
int32_t roster_contenders(const Match *match, bool count_away);
void roster_changed(Match *match);
void roster_watch_idlers(Match *match, const Input inputs[MATCH_SLOTS]);

/* teams.c */
void teams_assign(Match *match, int32_t slot);
void teams_assign_all(Match *match);
void teams_balance(Match *match);
void teams_balance_on_respawn(Match *match, int32_t slot);

/* scores.c */
void scores_clear(Match *match);
/* To a player, and to that player's team. */
void scores_add(Match *match, int32_t slot, int32_t points);
/* Nobody if the best score is shared. */
Side scores_leader(const Match *match);
bool scores_limit_reached(const Match *match);
/* The judge of a mode that the clock or the score limit ends. */
bool scores_judge(Match *match, Side *winner);
