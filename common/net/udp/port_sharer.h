/* port_sharer.h: another protocol on the transport's UDP port. shared_port.h attaches it. */
#pragma once

#include "base/micros.h"
#include "net/udp/socket.h"

typedef struct {
    /* Called during the transport's poll, for each datagram that is not from one of its own
     * connections. Returns true to take it; otherwise the transport treats it as a stranger's.
     * `data` may be changed in place if it is taken, and is valid only during the call. It may call
     * shared_port_send. The transport's own notices start with FF, and its CONNECT with 8F. */
    bool (*claim)(void *context, const UdpPath *path, uint8_t *data, size_t size, Micros now);
    void *context;
} PortSharer;
