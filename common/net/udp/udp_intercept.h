/* udp_intercept.h: sees each datagram before ENet does.
 *
 * ENet trusts its input too far for a public server: it gives a peer to any CONNECT, whatever its
 * source address, and allocates what a fragment claims to need. So a stranger's datagram goes to
 * the gate (gate.h) and a peer's to the filter (datagram.h), and ENet reads only what they pass. */
#pragma once

#include "net/udp/udp_state.h"

/* ENet's intercept hook, for udp_host_create. */
int ENET_CALLBACK udp_intercept(ENetHost *host, ENetEvent *event);

/* ENet does not say which peer it gave to a CONNECT that the gate admitted. This finds that peer
 * and takes the slot with the same number. Call it whenever ENet may have read a datagram. */
void udp_adopt_admitted(Udp *udp);
