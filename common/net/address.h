/* address.h: where a peer is, as an IP address and a port, and as a person types it. */
#pragma once

#include "base/error.h"
#include "net/ip.h"

enum { DEFAULT_PORT = 7420, HOST_NAME_SIZE = 256, ENDPOINT_CODE_SIZE = 16 };

typedef struct {
    IpAddress ip;
    uint16_t port;
} NetAddress;

static inline bool address_equal(NetAddress a, NetAddress b) {
    return a.port == b.port && ip_equal(a.ip, b.ip);
}

/* Gives 192.0.2.7:7420 or [2001:db8::7]:7420. */
AddressText address_text(NetAddress address);

/* A server as a person typed it. udp/lookup.h turns it into an address. */
typedef struct {
    char host[HOST_NAME_SIZE]; /* a name or an IP address, without brackets */
    uint16_t port;
    char code[ENDPOINT_CODE_SIZE]; /* of a room, in capitals and digits; empty for none */
} Endpoint;

/* In a link's query, this gives the game's UDP port where that is not the page's. */
#define LINK_GAME_PORT "udp="

/* Takes HOST[:PORT][/CODE], or the link to a server's page, http://HOST[:PORT]/[#CODE]. An IPv6
 * address needs brackets only before a port. A link's path and the rest of its query are for the
 * page, and are skipped. Whether a room has that code is for the server to say. Failure leaves
 * `endpoint` alone. */
bool endpoint_parse(Endpoint *endpoint, const char *text, uint16_t default_port, Error *error);

enum { ENDPOINT_TEXT_SIZE = HOST_NAME_SIZE + sizeof "[]:65535/" + ENDPOINT_CODE_SIZE };

typedef struct {
    char text[ENDPOINT_TEXT_SIZE];
} EndpointText;

/* Gives HOST:PORT[/CODE]. */
EndpointText endpoint_text(const Endpoint *endpoint);
/* The same, without the port if that is DEFAULT_PORT. */
EndpointText endpoint_short_text(const Endpoint *endpoint);
