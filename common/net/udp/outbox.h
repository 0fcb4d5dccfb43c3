/* outbox.h: datagrams on their way to the socket, which takes a batch of them in one call. */
#pragma once

#include "net/transport.h"
#include "net/udp/socket.h"

enum { OUTBOX_DATAGRAMS = OS_UDP_BATCH, OUTBOX_SIZE = 16 << 10 };

/* Start with {0}. */
typedef struct {
    size_t count, size;
    OsDatagram datagrams[OUTBOX_DATAGRAMS];
    uint8_t bytes[OUTBOX_SIZE];
} Outbox;

/* Returns where to write the datagram, or NULL if the outbox must be sent first. */
uint8_t *outbox_add(Outbox *outbox, const UdpPath *path, size_t size);

/* Empties the outbox. A datagram that the system refuses is lost, and holds up no other. */
void outbox_send(Outbox *outbox, UdpSocket socket, TransportStats *stats);
