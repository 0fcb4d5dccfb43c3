/* link_trust.h: whether a client's snapshots may be chained, each coded against the one just sent.
 *
 * A baseline that the client has acknowledged is a round trip old, and a delta grows with its
 * baseline's age: at 60 ms it is nearly three times as large as a chained one. But one lost
 * snapshot breaks a chain, and the client can read nothing until its complaint has been answered,
 * a round trip later. So a new link is soon trusted, but one that has lost anything only after
 * minutes without loss, and after twice as many for each chain that it has broken. A lossy link
 * thus pays with about one short gap in a visit. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

/* Start it zeroed, and keep it from match to match. */
typedef struct {
    bool has_delivered;
    Micros trusted_from;
    int32_t breaks;
} LinkTrust;

/* The client has acknowledged a snapshot. */
void link_trust_see_delivery(LinkTrust *trust, Micros now);

/* The client has missed a snapshot, or could not read one for lack of its baseline. */
void link_trust_see_loss(LinkTrust *trust, Micros now);

bool link_trust_allows_chain(const LinkTrust *trust, Micros round_trip, Micros now);
