/* scores.h: points, and who leads. */
#pragma once

#include "game/roster.h"

void scores_clear(Roster *roster);

/* Gives points to a player, and to that player's team. */
void scores_add(Roster *roster, int32_t slot, int32_t points);

/* Gives points to a player or to a team. Nobody gets none. */
void scores_award(Roster *roster, Side side, int32_t points);

/* Returns nobody if the best score is shared. */
Side scores_leader(const Roster *roster);

bool scores_limit_reached(const Roster *roster);

/* Whether the clock or the score limit has ended play. If so, the leader is the winner. */
bool scores_decide(const Roster *roster, Side *winner);
