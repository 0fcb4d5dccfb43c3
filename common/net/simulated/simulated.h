/* simulated.h: a network in memory, with seeded faults, on a clock that the caller sets.
 *
 * Reliable messages are resent and ordered, silent peers time out, and bytes are counted, as ENet
 * does it. */
#pragma once

#include "net/simulated/bottleneck.h"
#include "net/simulated/link.h"
#include "net/transport.h"

typedef struct SimulatedNetwork SimulatedNetwork;

SimulatedNetwork *simulated_network_create(uint64_t seed);

/* Destroy its transports first. */
void simulated_network_destroy(SimulatedNetwork *network);

/* Sets the network's clock, which starts at 0. The network ignores the `now` that its transports
 * are given, because a test may let each end's own clock drift. */
void simulated_network_set_time(SimulatedNetwork *network, Micros now);

Transport *simulated_server_create(SimulatedNetwork *network, NetAddress address);
Transport *simulated_client_create(SimulatedNetwork *network, IpAddress ip);

/* The rest take what those two returned, not a wrapper around it. */

/* Narrows all that a client or a server sends and receives. A server's clients share its two. */
void simulated_set_bottlenecks(Transport *node, BottleneckLimits uplink, BottleneckLimits downlink);

void simulated_set_faults(Transport *client, LinkFaults up, LinkFaults down);

/* Moves a client, as a NAT or a change of Wi-Fi does. Its present connection goes silent in both
 * directions, and its next one comes from `ip`. */
void simulated_change_address(Transport *client, IpAddress ip);

/* Shows `tap` every message as it enters the network. */
void simulated_set_tap(SimulatedNetwork *network,
                       void (*tap)(void *context, const uint8_t *data, size_t size), void *context);
