#include "net/udp/socket.h"

#include "base/os/os_net.h"
#include "net/udp/known_enet.h"

bool socket_explain_no_socket(Error *error) {
    char cause[128];
    os_socket_fault_text(cause, sizeof cause);
    return error_set(error, "cannot open a UDP socket: %s", cause);
}

bool socket_bind(UdpSocket socket, NetAddress address, Error *error) {
    ENetAddress wanted = address_to_enet(address);
    if (enet_socket_bind((ENetSocket)socket, &wanted) == 0) return true;

    OsSocketFault fault = os_socket_fault();
    char cause[128];
    os_socket_fault_text(cause, sizeof cause);
    switch (fault) {
    case OS_SOCKET_IN_USE:
        return error_set(error, "UDP port %d is already in use on %s", address.port,
                         ip_text(address.ip).text);
    case OS_SOCKET_NOT_OUR_ADDRESS:
        return error_set(error, "cannot listen on %s: it is not an address of this machine",
                         ip_text(address.ip).text);
    case OS_SOCKET_FORBIDDEN:
        return error_set(error, "this user may not listen on UDP port %d", address.port);
    default: return error_set(error, "cannot listen on %s: %s", address_text(address).text, cause);
    }
}

UdpSocket socket_open(NetAddress address, Error *error) {
    if (!known_enet_start(error)) return NO_UDP_SOCKET;
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        socket_explain_no_socket(error);
        enet_deinitialize();
        return NO_UDP_SOCKET;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    if (socket_bind((UdpSocket)socket, address, error)) return (UdpSocket)socket;
    socket_close((UdpSocket)socket);
    return NO_UDP_SOCKET;
}

void socket_close(UdpSocket socket) {
    if (socket == NO_UDP_SOCKET) return;
    enet_socket_destroy((ENetSocket)socket);
    enet_deinitialize();
}

NetAddress socket_address(UdpSocket socket) {
    ENetAddress address = {0};
    enet_socket_get_address((ENetSocket)socket, &address);
    return address_from_enet(address);
}

void socket_allow_broadcast(UdpSocket socket) {
    enet_socket_set_option((ENetSocket)socket, ENET_SOCKOPT_BROADCAST, 1);
}

bool socket_send(UdpSocket socket, NetAddress to, const void *data, size_t size) {
    ENetAddress address = address_to_enet(to);
    ENetBuffer buffer = {.data = (void *)data, .dataLength = size};
    return enet_socket_send((ENetSocket)socket, &address, &buffer, 1) == (int)size;
}

size_t socket_receive(UdpSocket socket, NetAddress *from, void *data, size_t capacity) {
    ENetAddress address = {0};
    ENetBuffer buffer = {.data = data, .dataLength = capacity};
    int size = enet_socket_receive((ENetSocket)socket, &address, &buffer, 1);
    *from = address_from_enet(address);
    return size > 0 ? (size_t)size : 0;
}

bool socket_wait_readable(UdpSocket socket, uint32_t timeout_ms) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait((ENetSocket)socket, &condition, timeout_ms) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}
