/* outbox.h: short datagrams on their way to the socket, which takes them all in one call. ENet
 * would allocate three times for each, and call the system once for each. */
#pragma once

#include "base/os/os_net.h"
#include "net/transport.h"

enum { OUTBOX_DATAGRAMS = 32, OUTBOX_SIZE = 16 << 10 };

/* Start with {0}. */
typedef struct {
    size_t count, size;
    OsDatagram datagrams[OUTBOX_DATAGRAMS];
    uint8_t bytes[OUTBOX_SIZE];
} Outbox;

/* Returns where to write the datagram, or NULL if the outbox must be sent first. */
uint8_t *outbox_add(Outbox *outbox, NetAddress to, size_t size);

/* Empties the outbox. A datagram that the system refuses is lost, and holds up no other. */
void outbox_send(Outbox *outbox, intptr_t socket, TransportStats *stats);
