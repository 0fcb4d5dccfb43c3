/* ballot.h: the vote on the next map. match.h states the contract of each of these. */
#pragma once

#include "game/roster.h"

void ballot_open(Roster *roster, const char *const *names, int32_t count);
void ballot_vote(Roster *roster, int32_t slot, int32_t choice);
int32_t ballot_elected(const Roster *roster);
