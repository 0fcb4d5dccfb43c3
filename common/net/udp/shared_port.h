/* shared_port.h: lets another protocol use the UDP port of a server's transport, as the browsers'
 * STUN and DTLS do, so that a host has one port to open.
 *
 * Each function takes what udp_server_create returned, not a wrapper around it. */
#pragma once

#include "net/transport.h"
#include "net/udp/port_sharer.h"

enum { SHARED_PORT_MAX_DATAGRAM = 1500 };

/* Replaces any earlier sharer. {0} removes it. */
void shared_port_attach(Transport *udp, PortSharer sharer);

/* Queues a copy of a datagram of 1 to SHARED_PORT_MAX_DATAGRAM bytes, to leave from path->local.
 * It goes in one batch with the transport's own, when the transport's poll returns false or at its
 * next flush. The transport's stats count the bytes and datagrams of both directions. */
void shared_port_send(Transport *udp, const UdpPath *path, const uint8_t *data, size_t size);
