/* udp_poll.h: turns what arrives, and deadlines that pass, into the transport's events.
 *
 * A pass is the run of polls up to one that returns false. It first reads the socket, up to a
 * fixed amount of work, and then checks each peer's deadlines once. A peer is ended only in that
 * second half, so the user gets its last messages before the news that it has gone. */
#pragma once

#include "net/udp/udp_state.h"

bool udp_poll(Transport *transport, Micros now, TransportEvent *event);

/* Sends a client's cookie request. udp_poll repeats it until the connection is open. */
void udp_ask_for_cookie(Udp *udp);
