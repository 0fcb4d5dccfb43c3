/* udp_host.h: sets up ENet's host and peers for the transport, and keeps its slots in step. */
#pragma once

#include "net/udp/udp_state.h"

/* Makes a host that is bound to `address`, and that shows each datagram to `intercept` first. It
 * does not replace udp->host, so a client can open its new socket before it closes the old one. */
ENetHost *udp_host_create(Udp *udp, NetAddress address, ENetInterceptCallback intercept,
                          Error *error);
/* Sends each peer one unacknowledged goodbye. Does nothing if there is no host. */
void udp_host_destroy(Udp *udp);

/* ENet reads the wall clock, which can jump, so call this before each use of it. */
void udp_set_clock(Udp *udp, Micros now);
/* Moves ENet's traffic counters, which have only 32 bits, into udp->stats. */
void udp_collect_counts(Udp *udp);
/* ENet walks all its peers several times a tick. This hides the unused ones at the end from it,
 * except for one to give to the next newcomer. */
void udp_fit_peer_count(Udp *udp);

/* Gives a new peer our timeouts and MTU, and no bandwidth limit. */
void udp_configure_peer(ENetPeer *peer);
/* Frees the slot and ENet's peer at once. It reports nothing to the transport's user. */
void udp_end_peer(Udp *udp, PeerId id);
/* Notes whether the user has yet to hear that a newcomer took the place of this peer. */
void udp_set_replaced(Udp *udp, PeerId id, bool replaced);

/* Both send on ENet's socket without going through ENet, and count what they send. */
void udp_send_datagram(Udp *udp, NetAddress to, const uint8_t *data, size_t size);
void udp_send_outbox(Udp *udp);
