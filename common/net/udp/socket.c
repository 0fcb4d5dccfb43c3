#include "net/udp/socket.h"

#include <stdlib.h>

static void explain(NetAddress address, Error *error) {
    OsSocketFault fault = os_socket_fault();
    char cause[256];
    os_socket_fault_text(cause, sizeof cause);
    AddressText ip = ip_text(address.ip);
    if (fault == OS_SOCKET_IN_USE && ip_equal(address.ip, IP_ANY_BOTH))
        error_set(error, "UDP port %d is already in use on this machine", address.port);
    else if (fault == OS_SOCKET_IN_USE)
        error_set(error, "UDP port %d is already in use on %s", address.port, ip.text);
    else if (fault == OS_SOCKET_NO_SUCH_FAMILY && address.ip.family == IP_V6)
        error_set(error, "cannot use %s: IPv6 is off on this machine", ip.text);
    else if (fault == OS_SOCKET_NOT_OUR_ADDRESS)
        error_set(error, "cannot listen on %s: it is not an address of this machine", ip.text);
    else if (fault == OS_SOCKET_FORBIDDEN)
        error_set(error, "this user may not listen on UDP port %d", address.port);
    else
        error_set(error, "cannot open a UDP socket on %s: %s", address_text(address).text, cause);
}

UdpSocket socket_open(NetAddress address, Error *error) {
    UdpSocket socket = malloc(sizeof *socket);
    if (socket && os_udp_open(socket, address_to_os(address))) return socket;
    if (socket)
        explain(address, error);
    else
        error_set(error, "out of memory");
    free(socket);
    return NO_UDP_SOCKET;
}

void socket_close(UdpSocket socket) {
    if (socket != NO_UDP_SOCKET) os_udp_close(socket);
    free(socket);
}

NetAddress socket_address(UdpSocket socket) {
    return address_from_os(socket->address);
}

bool socket_send(UdpSocket socket, NetAddress to, const void *data, size_t size) {
    OsDatagram datagram = {.remote = address_to_os(to), .data = (void *)data, .size = size};
    return os_udp_send(socket, &datagram, 1) == 1;
}

size_t socket_receive(UdpSocket socket, NetAddress *from, void *data, size_t capacity) {
    OsDatagram datagram = {.data = data, .size = capacity};
    if (os_udp_receive(socket, &datagram, 1) == 0) return 0;
    *from = address_from_os(datagram.remote);
    return datagram.size;
}

bool socket_wait_readable(UdpSocket socket, uint32_t timeout_ms) {
    return os_socket_wait_readable(socket->socket, timeout_ms);
}
