/* udp_host.h: sets up ENet's host and peers for the transport, and keeps its slots in step. */
#pragma once

#include "net/udp/udp_state.h"

bool udp_host_open(Udp *udp, BridgeHooks hooks, Error *error);
/* Sends what is queued, and then each peer one unacknowledged goodbye. */
void udp_end_all_peers(Udp *udp);

/* ENet reads the wall clock, which can jump, so call this before each use of it. */
void udp_set_clock(Udp *udp, Micros now);
/* ENet walks all its peers several times a tick. This hides the unused ones at the end from it,
 * except for one to give to the next newcomer. */
void udp_fit_peer_count(Udp *udp);

/* Gives a new peer our timeouts and MTU, and no bandwidth limit. */
void udp_configure_peer(ENetPeer *peer);
/* ENet does not say which peer it gave to a CONNECT that the gate admitted. This finds that peer
 * and takes the slot with the same number. Call it whenever ENet may have read a datagram. */
void udp_adopt_admitted(Udp *udp);
/* Frees the slot and ENet's peer at once. It reports nothing to the transport's user. */
void udp_end_peer(Udp *udp, PeerId id);
/* Notes whether the user has yet to hear that a newcomer took the place of this peer. */
void udp_set_replaced(Udp *udp, PeerId id, bool replaced);

/* Returns where to write a datagram in the outbox, which it first sends if that is full. */
uint8_t *udp_add_datagram(Udp *udp, const UdpPath *path, size_t size);
void udp_send_outbox(Udp *udp);
