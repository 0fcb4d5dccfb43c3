/* players.h: what happens to a participant who arrives, falls, respawns, changes sides or leaves.
 * Each of those touches the roster, the teams, the bodies and the mode, which meet only here. */
#pragma once

#include "game/match_state.h"

/* Whether the mode lets a contender take part in this match's rounds. */
bool players_is_admitted(const Match *match, int32_t slot);

/* Whether sudden death is being counted down or played. Nobody changes sides then. */
bool players_are_in_sudden_death(const Match *match);

/* The role that a contender who arrives now is given. */
Role players_role_on_arrival(const Match *match, int32_t slot);

/* Evens the teams and tells the mode. Call it after any change of the roster or the phase. */
void players_changed(Match *match);

/* Starts a participant afresh as the latest arrival, with a role and a team. */
void players_enter(Match *match, int32_t slot, bool as_spectator);

/* Takes a player's body off without a fall, and cancels the credit that the player has for pushing
 * others. A person who was being pushed out, or was falling out, is still scored as rung out. */
void players_withdraw(Match *match, int32_t slot);

void players_change_sides(Match *match, int32_t slot);

/* Reports, scores and removes each listed body that the last step rang out, slimes too. */
void players_ring_out(Match *match, const BodyList *list, MatchEvents *events);

/* Call once a tick: it counts down the waits. */
void players_respawn(Match *match);
