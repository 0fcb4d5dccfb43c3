/* socket.h: UDP sockets of either family that never wait, the same on every system. */
#pragma once

#include "base/os/os_net.h"
#include "net/address.h"

typedef OsUdp *UdpSocket;
#define NO_UDP_SOCKET ((UdpSocket)NULL)

/* The two ends of a datagram's way. A machine may have several addresses, and the other end takes
 * an answer only from the one that it asked. So answer along the path that a datagram came by. */
typedef struct {
    NetAddress remote;
    IpAddress local; /* IP_ANY lets the system choose */
} UdpPath;

static inline OsIp ip_to_os(IpAddress ip) {
    OsIp result = {.scope_id = ip.scope_id};
    ip_to_v6(ip, result.bytes);
    return result;
}

static inline IpAddress ip_from_os(OsIp ip) {
    return ip_from_v6(ip.bytes, ip.scope_id);
}

static inline OsAddress address_to_os(NetAddress address) {
    return (OsAddress){ip_to_os(address.ip), address.port};
}

static inline NetAddress address_from_os(OsAddress address) {
    return (NetAddress){ip_from_os(address.ip), address.port};
}

/* Where to bind in order to reach `server`. For a server on this machine that is loopback, as
 * binding to every address makes a desktop firewall ask the user for permission. */
static inline NetAddress address_facing(NetAddress server) {
    IpFamily family = server.ip.family;
    return (NetAddress){.ip = ip_is_loopback(server.ip) ? ip_loopback(family)
                                                        : (IpAddress){.family = family}};
}

/* Returns NO_UDP_SOCKET on failure, which socket_close accepts. Port 0 takes a free one. */
UdpSocket socket_open(NetAddress address, Error *error);
void socket_close(UdpSocket socket);

/* It is IP_ANY if IP_ANY_BOTH was asked for on a system without IPv6. */
NetAddress socket_address(UdpSocket socket);

bool socket_send(UdpSocket socket, NetAddress to, const void *data, size_t size);
/* Returns 0 if nothing waits, and for an empty datagram. A longer one is cut to `capacity`. */
size_t socket_receive(UdpSocket socket, NetAddress *from, void *data, size_t capacity);
bool socket_wait_readable(UdpSocket socket, uint32_t timeout_ms);
