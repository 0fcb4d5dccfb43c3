/* address.h: where a peer is, as an IP address and a port, and as a person types it. */
#pragma once

#include "base/error.h"
#include "net/ip.h"

enum { DEFAULT_PORT = 7420, HOST_NAME_SIZE = 256 };

typedef struct {
    IpAddress ip;
    uint16_t port;
} NetAddress;

static inline bool address_equal(NetAddress a, NetAddress b) {
    return a.port == b.port && ip_equal(a.ip, b.ip);
}

/* Gives 192.0.2.7:7420 or [2001:db8::7]:7420. */
AddressText address_text(NetAddress address);

/* HOST[:PORT] as a person typed it. udp/lookup.h turns it into an address. */
typedef struct {
    char host[HOST_NAME_SIZE];
    uint16_t port;
} Endpoint;

/* Refuses an IPv6 address, as the sockets are IPv4 only, and says so. */
bool endpoint_parse(Endpoint *endpoint, const char *text, uint16_t default_port, Error *error);
