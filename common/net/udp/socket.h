/* socket.h: IPv4 UDP sockets that never wait, the same on every system. */
#pragma once

#include "net/address.h"

/* The system's own handle, in a type that is wide enough for Windows. */
typedef intptr_t UdpSocket;
#define NO_UDP_SOCKET ((UdpSocket)-1)

/* The two ends of a datagram's way. A machine may have several addresses, and the other end takes
 * an answer only from the one that it asked. So answer along the path that a datagram came by. */
typedef struct {
    NetAddress remote;
    IpAddress local; /* IP_ANY lets the system choose */
} UdpPath;

/* Where to bind in order to reach `server`. For a server on this machine that is loopback, as
 * binding to every address makes a desktop firewall ask the user for permission. */
static inline NetAddress address_facing(NetAddress server) {
    return (NetAddress){.ip = ip_is_loopback(server.ip) ? IP_LOOPBACK : IP_ANY};
}

/* Returns NO_UDP_SOCKET on failure, which socket_close accepts. Port 0 takes a free one. */
UdpSocket socket_open(NetAddress address, Error *error);
void socket_close(UdpSocket socket);

/* For a socket that something else has made. The error says why the address cannot be had. */
bool socket_bind(UdpSocket socket, NetAddress address, Error *error);
/* Call it straight after a failure to make a socket: it sets `error` to the system's reason, and
 * returns false. */
bool socket_explain_no_socket(Error *error);
NetAddress socket_address(UdpSocket socket);
void socket_allow_broadcast(UdpSocket socket);

bool socket_send(UdpSocket socket, NetAddress to, const void *data, size_t size);
/* Returns 0 if nothing waits, and for a datagram that is empty or too long. */
size_t socket_receive(UdpSocket socket, NetAddress *from, void *data, size_t capacity);
bool socket_wait_readable(UdpSocket socket, uint32_t timeout_ms);
