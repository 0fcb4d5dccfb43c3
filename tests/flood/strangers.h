/* strangers.h: datagrams from many loopback ports that never lead to a connection. */
#pragma once

#include "net/udp/socket.h"
#include "sim/rng.h"

/* More than a server has spare slots. */
enum { STRANGER_COUNT = 200 };

typedef struct {
    NetAddress server;
    Rng rng;
    uint64_t sent;
    int32_t count;
    UdpSocket sockets[STRANGER_COUNT];
    uint32_t cookies[STRANGER_COUNT];
} Strangers;

/* Call strangers_close afterwards, even if this fails. */
bool strangers_open(Strangers *strangers, uint16_t server_port, Error *error);
void strangers_close(Strangers *strangers);

/* Sends one datagram, of each kind in turn. */
void strangers_send(Strangers *strangers);
