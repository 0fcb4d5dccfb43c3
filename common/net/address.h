/* address.h: where a peer is. IPv4 only, as ENet is. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { DEFAULT_PORT = 7420, ADDRESS_TEXT_SIZE = 22, HOST_NAME_SIZE = 256 };

typedef struct {
    uint32_t ip; /* in host order: 127.0.0.1 is 0x7F000001 */
    uint16_t port;
} NetAddress;

#define IP_ANY 0U
#define IP_LOOPBACK 0x7F000001U

/* HOST[:PORT] as a person typed it. */
typedef struct {
    char host[HOST_NAME_SIZE];
    uint16_t port;
} Endpoint;

typedef struct {
    char text[ADDRESS_TEXT_SIZE];
} AddressText;

/* Refuses an IPv6 address, and says why. */
bool endpoint_parse(Endpoint *endpoint, const char *text, uint16_t default_port, Error *error);

/* Waits for DNS, but for a few seconds at most. Tells an unknown host from an IPv6-only one. */
bool endpoint_resolve(const Endpoint *endpoint, NetAddress *address, Error *error);

/* The same without waiting. If lookup_start returns NULL, the other two still take that. */
typedef struct Lookup Lookup;
typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;
Lookup *lookup_start(const Endpoint *endpoint);
LookupState lookup_poll(Lookup *lookup, NetAddress *address, Error *error);
/* Returns at once, also while the lookup is pending. */
void lookup_destroy(Lookup *lookup);

static inline bool address_equal(NetAddress a, NetAddress b) {
    return a.ip == b.ip && a.port == b.port;
}

bool ip_parse(const char *text, uint32_t *ip);
AddressText ip_text(uint32_t ip);
AddressText address_text(NetAddress address);
bool ip_is_loopback(uint32_t ip);
/* Not reachable from the internet without port forwarding. */
bool ip_is_private(uint32_t ip);

/* This machine's addresses, without loopback. Returns how many it wrote. */
size_t ip_list_own(uint32_t *ips, size_t capacity);
