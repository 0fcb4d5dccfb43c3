/* udp_incoming.h: reads the socket, and sees each datagram before ENet does.
 *
 * ENet trusts its input too far for a public server: it gives a peer to any CONNECT, whatever its
 * source address, and allocates what a fragment claims to need. So a stranger's datagram goes to
 * the gate (gate.h) and a peer's to the filter (datagram.h), and ENet reads only what they pass. */
#pragma once

#include "net/udp/udp_state.h"

/* Deals with datagrams in their order, up to the first that ENet must see, which it leaves in
 * udp->for_enet. It also stops when the inbox should be emptied, or the intake is. */
void udp_read(Udp *udp);

/* The bridge's next_incoming hook. */
bool udp_next_for_enet(void *context, ENetBuffer *datagram, bool *may_have_more);
