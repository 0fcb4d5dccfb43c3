/* roster.h: who takes part in a match, and the scoreboard that shows them. */
#pragma once

#include "game/scoreboard.h"

/* What a match knows about a participant beyond the card. */
typedef struct {
    /* The order of arrival: a later ticket is higher. No two are alike, and an empty slot has 0. */
    uint64_t ticket;
    int32_t idle_ticks;
    bool loading;
    bool is_finalist; /* plays in this sudden death */
} Entrant;

typedef struct {
    Scoreboard board;
    Entrant entrants[MATCH_SLOTS];
    uint64_t last_ticket;
    int32_t slot_end; /* no slot from this one on is taken */
} Roster;

static const Side NOBODY = {.slot = NO_SLOT, .team = TEAM_NONE};

/* A contender is any participant but a spectator, or a winner who has left. */
static inline bool is_contender(const PlayerCard *card) {
    return card->present && !card->has_left && card->role != ROLE_SPECTATOR;
}

static inline Side side_of(const Roster *roster, int32_t slot) {
    Team team = roster->board.players[slot].team;
    return (Side){.slot = team == TEAM_NONE ? slot : NO_SLOT, .team = team};
}

static inline bool side_equal(Side a, Side b) {
    return a.slot == b.slot && a.team == b.team;
}

/* NULL unless somebody has that slot, which may be any number. */
PlayerCard *roster_card(Roster *roster, int32_t slot);

int32_t roster_contenders(const Roster *roster, bool count_away);
bool roster_has_room(const Roster *roster, bool as_spectator);

/* Makes a card in the lowest free slot, and returns that slot, or NO_SLOT if there is no room. The
 * caller gives it a role, a team and a ticket. */
int32_t roster_add(Roster *roster, const char *name, bool is_bot, bool as_spectator);

/* The card of the winner who is being shown stays, marked `has_left`, until roster_sweep. */
void roster_remove(Roster *roster, int32_t slot);
void roster_sweep(Roster *roster);

/* Makes a participant the latest arrival. */
void roster_issue_ticket(Roster *roster, int32_t slot);

/* Counts one tick of a slot's input. Returns true once a person who could play has pressed nothing
 * for `limit_ticks`. */
bool roster_count_idling(Roster *roster, int32_t slot, Input input, int32_t limit_ticks);
