/* kick_vote.h: a room's vote to kick somebody from it.
 *
 * Keys and connections cost nothing, so each address has one vote. The voters are the addresses
 * that play when the vote is called, but for the accused's. It passes once more than half of them,
 * and at least two, have said yes. Everybody follows it in the chat. */
#pragma once

#include "host/seating.h"

typedef struct {
    IpKey address;
    bool has_voted;
} Voter;

/* Zeroed, no vote is open. */
typedef struct {
    bool is_open;
    Person accused;
    Micros ends_at;
    int32_t yes, no, voter_count;
    Voter voters[MATCH_SLOTS];
} KickVote;

/* Both are for a connected couch, and tell it why if they refuse. The caller votes yes. */
void kick_vote_call(KickVote *vote, Seating *seating, const Couch *caller, const Couch *accused,
                    int32_t slot, Micros now);
void kick_vote_cast(KickVote *vote, Seating *seating, const Couch *couch, bool yes);

/* Ends a vote that is decided or out of time, and kicks the accused if it has passed. */
void kick_vote_settle(KickVote *vote, Seating *seating, Micros now);

void kick_vote_show(KickVote *vote, const Couch *couch, ShownVote *shown);
