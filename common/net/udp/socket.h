/* socket.h: UDP sockets that never wait, through ENet's portable wrappers. */
#pragma once

#include "net/address.h"

#include <enet/enet.h>
#include <string.h>

static inline ENetAddress address_to_enet(NetAddress address) {
    ENetAddress result = {.port = address.port};
    memcpy(&result.host, address.ip.bytes, sizeof result.host);
    return result;
}

static inline NetAddress address_from_enet(ENetAddress address) {
    return (NetAddress){ip_from_v4(&address.host), address.port};
}

/* Where to bind in order to reach `server`. Staying on loopback wakes no firewall. */
static inline NetAddress address_facing(NetAddress server) {
    return (NetAddress){.ip = ip_is_loopback(server.ip) ? IP_LOOPBACK : IP_ANY};
}

/* Returns ENET_SOCKET_NULL on failure, which socket_close accepts. */
ENetSocket socket_open(NetAddress address, Error *error);
void socket_close(ENetSocket socket);

bool socket_bind(ENetSocket socket, NetAddress address, Error *error);
/* Explains the socket call that has just failed to make one. */
bool socket_explain_no_socket(Error *error);
NetAddress socket_address(ENetSocket socket);

bool socket_send(ENetSocket socket, NetAddress to, const void *data, size_t size);
/* Returns 0 if nothing waits, and for a datagram that is empty or too long. */
size_t socket_receive(ENetSocket socket, NetAddress *from, void *data, size_t capacity);
bool socket_wait_readable(ENetSocket socket, uint32_t timeout_ms);
