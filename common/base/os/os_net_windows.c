#include "base/os/os_net_system.h"

#include "base/os/text_windows.h"
#include "base/text.h"

#include <mswsock.h>
#include <stdio.h>

enum { MAX_INTERFACES = 64 };

/* Windows counts these calls, and cleans up when the process ends. */
bool system_start_sockets(void) {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

intptr_t system_socket(int family, int type) {
    SOCKET opened =
        WSASocketW(family, type, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (opened == INVALID_SOCKET) return -1;
    ioctlsocket(opened, (long)FIONBIO, &(u_long){1});
    return (intptr_t)opened;
}

void system_close(intptr_t socket) {
    int fault = WSAGetLastError();
    closesocket((SOCKET)socket);
    WSASetLastError(fault);
}

/* Returns how many bytes the answer has. */
static size_t ask_about_interfaces(int family, DWORD question, void *answer, DWORD capacity) {
    DWORD size = 0;
    SOCKET probe = socket(family, SOCK_DGRAM, 0);
    if (WSAIoctl(probe, question, NULL, 0, answer, capacity, &size, NULL, NULL) != 0) size = 0;
    closesocket(probe);
    return size;
}

static size_t list_v4(OsInterface *interfaces, size_t capacity) {
    INTERFACE_INFO all[MAX_INTERFACES];
    size_t size = ask_about_interfaces(AF_INET, SIO_GET_INTERFACE_LIST, all, sizeof all);
    size_t count = 0;
    for (size_t i = 0; i < size / sizeof *all && count < capacity; i++) {
        if (!(all[i].iiFlags & IFF_UP) || (all[i].iiFlags & IFF_LOOPBACK)) continue;
        interfaces[count++] =
            interface_from_v4(all[i].iiAddress.AddressIn.sin_addr,
                              all[i].iiNetmask.AddressIn.sin_addr, all[i].iiFlags & IFF_BROADCAST);
    }
    return count;
}

static size_t list_v6(OsInterface *interfaces, size_t capacity) {
    union {
        SOCKET_ADDRESS_LIST list;
        char room[MAX_INTERFACES * (sizeof(SOCKET_ADDRESS) + sizeof(SocketAddress))];
    } all;
    if (ask_about_interfaces(AF_INET6, SIO_ADDRESS_LIST_QUERY, &all, sizeof all) == 0) return 0;
    const SOCKET_ADDRESS *entries = all.list.Address;
    size_t count = 0;
    for (INT i = 0; i < all.list.iAddressCount && count < capacity; i++)
        if (entries[i].lpSockaddr->sa_family == AF_INET6)
            interfaces[count++] =
                (OsInterface){.ip = socket_address_read(entries[i].lpSockaddr).ip};
    return count;
}

size_t os_list_interfaces(OsInterface *interfaces, size_t capacity) {
    if (!system_start_sockets()) return 0;
    size_t count = list_v4(interfaces, capacity);
    return count + list_v6(interfaces + count, capacity - count);
}

OsSocketFault os_socket_fault(void) {
    switch (WSAGetLastError()) {
    case WSAEADDRINUSE: return OS_SOCKET_IN_USE;
    case WSAEADDRNOTAVAIL: return OS_SOCKET_NOT_OUR_ADDRESS;
    case WSAEACCES: return OS_SOCKET_FORBIDDEN;
    case WSAEAFNOSUPPORT: return OS_SOCKET_NO_SUCH_FAMILY;
    default: return OS_SOCKET_OTHER;
    }
}

/* For a system that has no text of its own for a fault, as Wine has none for Winsock's. */
static const char *plain_words(OsSocketFault fault) {
    switch (fault) {
    case OS_SOCKET_IN_USE: return "The port is already in use";
    case OS_SOCKET_NOT_OUR_ADDRESS: return "That is not an address of this machine";
    case OS_SOCKET_FORBIDDEN: return "The system forbids that port";
    case OS_SOCKET_NO_SUCH_FAMILY: return "This machine cannot use that kind of address";
    default: return "The network has failed";
    }
}

void os_socket_fault_text(char *text, size_t capacity) {
    text_copy(text, capacity, last_error_words(plain_words(os_socket_fault())).text);
}

void os_allow_many_sockets(void) {
    /* Windows has no such limit. */
}

bool os_socket_wait_readable(intptr_t socket, uint32_t timeout_ms) {
    return WSAPoll(&(WSAPOLLFD){.fd = (SOCKET)socket, .events = POLLIN}, 1, (INT)timeout_ms) > 0;
}

bool system_prepare_udp(OsUdp *udp) {
    SOCKET socket = (SOCKET)udp->socket;
    DWORD size;
    /* Without this, a datagram that we sent to a closed port makes a later read fail. */
    WSAIoctl(socket, SIO_UDP_CONNRESET, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &size, NULL, NULL);
    if (os_ip_is_any(&udp->address.ip)) {
        /* An IPv6 socket needs both, as each reports only its own family. */
        set_socket_option(udp->socket, IPPROTO_IP, IP_PKTINFO, 1);
        if (!os_ip_is_v4(&udp->address.ip))
            set_socket_option(udp->socket, IPPROTO_IPV6, IPV6_PKTINFO, 1);
    }
    GUID name = WSAID_WSARECVMSG;
    return WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
                    (void *)&udp->receive_call, sizeof udp->receive_call, &size, NULL, NULL) == 0;
}

/* One control message, laid out as Winsock's macros would. */
typedef struct {
    WSACMSGHDR header;
    union {
        IN_PKTINFO v4;
        IN6_PKTINFO v6;
    } info;
} Control;

static ULONG write_control(Control *control, const OsIp *local) {
    if (os_ip_is_v4(local)) {
        *control = (Control){{offsetof(Control, info) + sizeof(IN_PKTINFO), IPPROTO_IP, IP_PKTINFO},
                             {.v4 = {.ipi_addr = os_ip_to_v4(local)}}};
        return (ULONG)control->header.cmsg_len;
    }
    *control = (Control){
        .header = {offsetof(Control, info) + sizeof(IN6_PKTINFO), IPPROTO_IPV6, IPV6_PKTINFO}};
    memcpy(&control->info.v6.ipi6_addr, local->bytes, sizeof local->bytes);
    return sizeof *control;
}

size_t system_send(const OsUdp *udp, const OsDatagram *datagrams, size_t count) {
    (void)count;
    SocketAddress remote;
    Control control;
    WSABUF content = {(ULONG)datagrams->size, datagrams->data};
    WSAMSG message = {.name = &remote.any, .lpBuffers = &content, .dwBufferCount = 1};
    message.namelen = socket_address_write(&remote, &datagrams->remote, &udp->address.ip);
    if (os_ip_is_any(&udp->address.ip) && !os_ip_is_any(&datagrams->local))
        message.Control = (WSABUF){write_control(&control, &datagrams->local), (char *)&control};
    return WSASendMsg((SOCKET)udp->socket, &message, 0, &(DWORD){0}, NULL, NULL) == 0;
}

static bool receive_one(const OsUdp *udp, OsDatagram *datagram) {
    SocketAddress remote = {0};
    Control controls[2] = {0}; /* an IPv4 datagram may bring one of each family */
    WSABUF content = {(ULONG)datagram->size, datagram->data};
    WSAMSG message = {.name = &remote.any,
                      .namelen = sizeof remote,
                      .lpBuffers = &content,
                      .dwBufferCount = 1,
                      .Control = {sizeof controls, (char *)controls}};
    DWORD size = 0;
    if (((LPFN_WSARECVMSG)udp->receive_call)((SOCKET)udp->socket, &message, &size, NULL, NULL) == 0)
        datagram->size = size;
    else if (WSAGetLastError() != WSAEMSGSIZE) /* which has filled all the room */
        return false;
    datagram->remote = socket_address_read(&remote.any);
    datagram->local = udp->address.ip;
    const Control *first = &controls[0];
    if (first->header.cmsg_level == IPPROTO_IP && first->header.cmsg_type == IP_PKTINFO)
        datagram->local = os_ip_from_v4(first->info.v4.ipi_addr);
    else if (first->header.cmsg_level == IPPROTO_IPV6 && first->header.cmsg_type == IPV6_PKTINFO)
        memcpy(datagram->local.bytes, &first->info.v6.ipi6_addr, sizeof datagram->local.bytes);
    return true;
}

size_t os_udp_receive(const OsUdp *udp, OsDatagram *datagrams, size_t count) {
    size_t received = 0;
    while (received < count && received < OS_UDP_BATCH && receive_one(udp, &datagrams[received]))
        received++;
    return received;
}
