/* udp_outgoing.h: writes a peer's datagrams into the outbox, in sizes that its path carries. */
#pragma once

#include "net/udp/udp_state.h"

/* Sends one unreliable message in the short form. ENet would allocate three times for it. */
void udp_send_short(Udp *udp, PeerId id, const uint8_t *message, size_t size);

/* The bridge's outgoing hook. */
void udp_send_for_enet(void *context, const ENetBuffer *pieces, size_t count);

/* Sends the probes that are due (path_mtu.h). Their answers take up to `wait`. */
void udp_probe_path(Udp *udp, PeerId id, Micros wait);
