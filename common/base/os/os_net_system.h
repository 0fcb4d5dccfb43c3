/* os_net_system.h: what os_net_common.c needs from os_net_posix.c or os_net_windows.c, and the
 * socket addresses that all three convert. */
#pragma once

#include "base/os/os_net.h"

#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET SystemSocket;
#else
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
typedef int SystemSocket;
#endif

bool system_start_sockets(void);
/* Returns a socket that does not block and that no child process inherits, or -1. */
intptr_t system_socket(int family, int type);
/* Keeps the fault of the call before it. */
void system_close(intptr_t socket);
/* Makes a bound socket report the local address of each datagram. */
bool system_prepare_udp(OsUdp *udp);
/* As os_udp_send, but a local address that cannot be used is a refusal. */
size_t system_send(const OsUdp *udp, const OsDatagram *datagrams, size_t count);

static inline bool set_socket_option(intptr_t socket, int level, int name, int value) {
    return setsockopt((SystemSocket)socket, level, name, (const char *)&value, sizeof value) == 0;
}

enum { MAPPED_PREFIX_SIZE = 12 };

static inline OsIp os_ip_from_v4(struct in_addr v4) {
    OsIp ip = {.bytes = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(ip.bytes + MAPPED_PREFIX_SIZE, &v4, sizeof v4);
    return ip;
}

static inline struct in_addr os_ip_to_v4(const OsIp *ip) {
    struct in_addr v4;
    memcpy(&v4, ip->bytes + MAPPED_PREFIX_SIZE, sizeof v4);
    return v4;
}

static inline bool os_ip_is_v4(const OsIp *ip) {
    return memcmp(ip->bytes, (const uint8_t[MAPPED_PREFIX_SIZE]){[10] = 0xFF, [11] = 0xFF},
                  MAPPED_PREFIX_SIZE) == 0;
}

static inline bool os_ip_is_any(const OsIp *ip) {
    return os_ip_is_v4(ip) ? os_ip_to_v4(ip).s_addr == 0
                           : memcmp(ip->bytes, (const OsIp){0}.bytes, sizeof ip->bytes) == 0;
}

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

/* `from` is of either family. */
static inline OsAddress socket_address_read(const struct sockaddr *from) {
    SocketAddress copy;
    if (from->sa_family == AF_INET) {
        memcpy(&copy.v4, from, sizeof copy.v4);
        return (OsAddress){os_ip_from_v4(copy.v4.sin_addr), ntohs(copy.v4.sin_port)};
    }
    memcpy(&copy.v6, from, sizeof copy.v6);
    OsAddress address = {{.scope_id = copy.v6.sin6_scope_id}, ntohs(copy.v6.sin6_port)};
    memcpy(address.ip.bytes, &copy.v6.sin6_addr, sizeof address.ip.bytes);
    return address;
}

/* Writes `address` as a socket that is bound to `own` takes it, and returns its size. */
static inline socklen_t socket_address_write(SocketAddress *to, const OsAddress *address,
                                             const OsIp *own) {
    if (os_ip_is_v4(own) && os_ip_is_v4(&address->ip)) {
        to->v4 = (struct sockaddr_in){.sin_family = AF_INET,
                                      .sin_port = htons(address->port),
                                      .sin_addr = os_ip_to_v4(&address->ip)};
        return sizeof to->v4;
    }
    to->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address->port)};
    to->v6.sin6_scope_id = address->ip.scope_id;
    memcpy(&to->v6.sin6_addr, address->ip.bytes, sizeof address->ip.bytes);
    return sizeof to->v6;
}

/* The broadcast address is computed from the mask, because many virtual interfaces report none. */
static inline OsInterface interface_from_v4(struct in_addr ip, struct in_addr mask,
                                            bool can_broadcast) {
    struct in_addr broadcast = ip;
    broadcast.s_addr |= ~mask.s_addr;
    return (OsInterface){.ip = os_ip_from_v4(ip),
                         .has_broadcast = can_broadcast && ntohl(~mask.s_addr) > 1,
                         .broadcast = os_ip_from_v4(broadcast)};
}
