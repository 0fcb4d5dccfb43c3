/* relay.h: a bad link for real datagrams. One client connects to the relay's loopback address in
 * place of the server's, so the handshake and ENet's own resends suffer too. */
#pragma once

#include "net/address.h"
#include "net/simulated/link.h"

typedef struct Relay Relay;

/* `faults` apply in each direction. */
Relay *relay_create(NetAddress server, LinkFaults faults, uint64_t seed, Error *error);
void relay_destroy(Relay *relay);
NetAddress relay_address(const Relay *relay);
void relay_set_faults(Relay *relay, LinkFaults faults);

/* Takes what has arrived and passes on what is due. Call it every millisecond or so. */
void relay_update(Relay *relay, Micros now);
