/* intake.h: datagrams on their way from the socket, which gives a batch of them in one call. */
#pragma once

#include "net/transport.h"
#include "net/udp/socket.h"

/* A longer datagram comes out with one byte more than this, whatever its length. */
enum { INTAKE_MAX_SIZE = 1500 };

/* Start with {0}, and call intake_allow before each round of reading. */
typedef struct {
    size_t count, next;
    int batches_left; /* 0 also once the socket has been found drained */
    OsDatagram datagrams[OS_UDP_BATCH];
    uint8_t bytes[OS_UDP_BATCH][INTAKE_MAX_SIZE + 1];
} Intake;

typedef struct {
    UdpPath path;
    uint8_t *data; /* valid until the next intake_take */
    size_t size;
    TransportWait wait;
} Arrival;

/* Lets it read the socket again, up to that many times. */
static inline void intake_allow(Intake *intake, int batches) {
    intake->batches_left = batches;
}

/* Returns false once the socket is drained or the allowance is spent, and from then on without
 * asking the socket. */
bool intake_take(Intake *intake, UdpSocket socket, Arrival *arrival);

/* Forgets the datagrams that it has read and not given out. */
static inline void intake_clear(Intake *intake) {
    intake->next = intake->count;
}
