/* teams.h: who belongs in which team. Changing sides also takes a body off the stage, so these
 * functions only say who must change, and players.c moves them. */
#pragma once

#include "game/roster.h"

Team teams_other(Team team);

/* Gives a newcomer the team that needs a player most. Spectators get none. */
void teams_assign(Roster *roster, int32_t slot);

/* For a new match: those who have a team keep it, if the match has teams at all. */
void teams_assign_all(Roster *roster);

/* Who must change sides now to even the teams, or NO_SLOT. During play that is never a person. */
int32_t teams_next_to_move(const Roster *roster);

/* Whether a player who is about to respawn must change sides to even the teams. */
bool teams_moves_on_respawn(const Roster *roster, int32_t slot);

/* Whether a player may change to the other team. If that would unbalance the teams, `in_exchange`
 * is a bot that must go the other way; if not, it is NO_SLOT. */
bool teams_may_change(const Roster *roster, int32_t slot, int32_t *in_exchange);
