/* ip.h: an IP address of either family, and the key by which bans and limits count it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { IP_V4, IP_V6 } IpFamily;

enum { IP_V4_SIZE = 4, IP_V6_SIZE = 16 };

/* Each address has exactly one value of this type: unused bytes are zero, and an IPv4-mapped
 * address (::ffff:a.b.c.d) is stored as the IPv4 address that it stands for. {0} is 0.0.0.0. */
typedef struct {
    uint8_t bytes[IP_V6_SIZE]; /* in network order; IPv4 uses the first four */
    IpFamily family;
    uint32_t scope_id; /* the interface that a link-local IPv6 address is on; 0 for none */
} IpAddress;

#define IPV4(a, b, c, d) ((IpAddress){.bytes = {(a), (b), (c), (d)}, .family = IP_V4})
#define IP_ANY IPV4(0, 0, 0, 0)
/* This is ::, which a socket binds to in order to listen on every address of both families. */
#define IP_ANY_BOTH ((IpAddress){.family = IP_V6})
#define IP_LOOPBACK IPV4(127, 0, 0, 1)

/* Both take bytes in network order. The second turns an IPv4-mapped address into IPv4. */
IpAddress ip_from_v4(const void *bytes);
IpAddress ip_from_v6(const void *bytes, uint32_t scope_id);
/* Writes IP_V6_SIZE bytes, with IPv4 in its mapped form. */
void ip_to_v6(IpAddress ip, void *bytes);
/* 127.0.0.1 or ::1. */
IpAddress ip_loopback(IpFamily family);

/* The length of the whole address: 32 or 128. */
int32_t ip_bits(IpAddress ip);
bool ip_equal(IpAddress a, IpAddress b);

/* Returns the network that the first `bits` of `ip` name. */
IpAddress ip_network(IpAddress ip, int32_t bits);
/* An address is never in a network of the other family. */
bool ip_in_network(IpAddress ip, IpAddress network, int32_t bits);

/* Whether it is 0.0.0.0 or ::, which a socket binds to in order to listen on every address. */
bool ip_is_any(IpAddress ip);
bool ip_is_loopback(IpAddress ip);
/* Whether it is in 169.254.0.0/16 or fe80::/10, which no router forwards. */
bool ip_is_link_local(IpAddress ip);
/* Whether the internet cannot reach it without port forwarding. */
bool ip_is_private(IpAddress ip);

/* What bans and limits take for one subscriber: a whole IPv4 address, or the /64 of an IPv6 one.
 * A home is given at least a /64 and may use any address in it, so a limit on single IPv6
 * addresses would limit nothing. */
typedef struct {
    uint64_t prefix;
    IpFamily family;
} IpKey;

IpKey ip_key(IpAddress ip);
/* How many leading bits of `ip` its key covers. */
int32_t ip_key_bits(IpAddress ip);

static inline bool ip_key_equal(IpKey a, IpKey b) {
    return a.prefix == b.prefix && a.family == b.family;
}

/* Room for the longest IPv6 address with its scope, brackets and port. */
enum { ADDRESS_TEXT_SIZE = 72 };

typedef struct {
    char text[ADDRESS_TEXT_SIZE];
} AddressText;

/* Takes 192.0.2.7, 2001:db8::7, or fe80::7%2 with a numeric scope. Failure leaves `ip` alone. */
bool ip_parse(const char *text, IpAddress *ip);
/* Takes only the first of those forms. */
bool ip_parse_v4(const char *text, IpAddress *ip);
AddressText ip_text(IpAddress ip);
