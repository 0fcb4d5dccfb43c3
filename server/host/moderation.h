/* moderation.h: a moderator's requests and the players' votes, and what each client is shown of
 * them. */
#pragma once

#include "host/kick_vote.h"

/* Start it zeroed, with the seating that it borrows. */
typedef struct {
    Seating *seating;
    KickVote vote;
    uint32_t kicks_seen; /* HostCommons.kicks_imposed, when it last looked */
    Micros next_showing;
} Moderation;

/* Acts on a message from a connected couch. Returns false if it is none of its business. */
bool moderation_receive(Moderation *moderation, Couch *couch, const Message *message, Micros now);

/* For each update of the host. It also shows newcomers the message of the day. */
void moderation_update(Moderation *moderation, Micros now);
