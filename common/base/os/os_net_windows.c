#include "base/os/os_net.h"

#include <stdbool.h>
#include <stdio.h>
#include <winsock2.h>
#include <ws2tcpip.h>

enum { MAX_INTERFACES = 64 };

/* Windows counts calls of WSAStartup and WSACleanup, so each function makes its own pair. */
static bool start_sockets(void) {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

OsHostResult os_find_host(const char *host, OsIpv4 *ip) {
    if (!start_sockets()) return OS_HOST_NO_NAME_SERVICE;
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    OsHostResult result = OS_HOST_IPV6_ONLY;
    if (failure) result = failure == WSATRY_AGAIN ? OS_HOST_NO_NAME_SERVICE : OS_HOST_UNKNOWN;
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        if (entry->ai_family != AF_INET) continue;
        *ip = ((const struct sockaddr_in *)entry->ai_addr)->sin_addr.s_addr;
        result = OS_HOST_FOUND;
        break;
    }
    if (found) freeaddrinfo(found);
    WSACleanup();
    return result;
}

size_t os_list_interfaces(OsInterface *interfaces, size_t capacity) {
    if (!start_sockets()) return 0;
    INTERFACE_INFO all[MAX_INTERFACES];
    DWORD size = 0;
    SOCKET probe = socket(AF_INET, SOCK_DGRAM, 0);
    if (WSAIoctl(probe, SIO_GET_INTERFACE_LIST, NULL, 0, all, sizeof all, &size, NULL, NULL) != 0)
        size = 0;
    closesocket(probe);
    WSACleanup();

    size_t count = 0;
    for (size_t i = 0; i < size / sizeof *all && count < capacity; i++) {
        if (!(all[i].iiFlags & IFF_UP) || (all[i].iiFlags & IFF_LOOPBACK)) continue;
        OsIpv4 ip = all[i].iiAddress.AddressIn.sin_addr.s_addr;
        OsIpv4 host_bits = ~(OsIpv4)all[i].iiNetmask.AddressIn.sin_addr.s_addr;
        bool broadcasts = (all[i].iiFlags & IFF_BROADCAST) && ntohl(host_bits) > 1;
        interfaces[count++] = (OsInterface){ip, broadcasts ? ip | host_bits : 0};
    }
    return count;
}

OsSocketFault os_socket_fault(void) {
    switch (WSAGetLastError()) {
    case WSAEADDRINUSE: return OS_SOCKET_IN_USE;
    case WSAEADDRNOTAVAIL: return OS_SOCKET_NOT_OUR_ADDRESS;
    case WSAEACCES: return OS_SOCKET_FORBIDDEN;
    default: return OS_SOCKET_OTHER;
    }
}

void os_socket_fault_text(char *text, size_t capacity) {
    snprintf(text, capacity, "Windows socket error %d", WSAGetLastError());
}

size_t os_socket_receive_buffer_size(intptr_t socket) {
    int size = 0;
    int length = sizeof size;
    if (getsockopt((SOCKET)socket, SOL_SOCKET, SO_RCVBUF, (char *)&size, &length) != 0) return 0;
    return (size_t)size;
}

size_t os_send_datagrams(intptr_t socket, const OsDatagram *datagrams, size_t count) {
    (void)count;
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(datagrams->port)};
    to.sin_addr.s_addr = datagrams->ip;
    return sendto((SOCKET)socket, datagrams->data, (int)datagrams->size, 0,
                  (const struct sockaddr *)&to, sizeof to) >= 0;
}
