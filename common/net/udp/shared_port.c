#include "net/udp/shared_port.h"

#include "net/udp/udp_host.h"

#include <assert.h>
#include <string.h>

void shared_port_attach(Transport *udp, PortSharer sharer) {
    ((Udp *)udp)->sharer = sharer;
}

void shared_port_send(Transport *udp, const UdpPath *path, const uint8_t *data, size_t size) {
    assert(size > 0 && size <= SHARED_PORT_MAX_DATAGRAM);
    memcpy(udp_add_datagram((Udp *)udp, path, size), data, size);
}
