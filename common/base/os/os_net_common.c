#include "base/os/os_net_system.h"

OsHostResult os_find_host(const char *name, OsHost *host) {
    if (!system_start_sockets()) return OS_HOST_NO_NAME_SERVICE;
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(name, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (failure) return failure == EAI_AGAIN ? OS_HOST_NO_NAME_SERVICE : OS_HOST_UNKNOWN;
    host->count = 0;
    size_t v4_count = 0, v6_count = 0;
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        if (entry->ai_family != AF_INET && entry->ai_family != AF_INET6) continue;
        size_t *of_family = entry->ai_family == AF_INET ? &v4_count : &v6_count;
        if ((*of_family)++ < OS_HOST_MAX_PER_FAMILY)
            host->ips[host->count++] = socket_address_read(entry->ai_addr).ip;
    }
    freeaddrinfo(found);
    return host->count > 0 ? OS_HOST_FOUND : OS_HOST_UNKNOWN;
}

static intptr_t open_in_its_family(OsAddress address, int type) {
    bool is_v4 = os_ip_is_v4(&address.ip);
    intptr_t socket = system_socket(is_v4 ? AF_INET : AF_INET6, type);
    if (socket == -1) return -1;
#ifndef _WIN32
    /* This lets a server restart while its old connections linger. Windows allows that anyway, and
     * takes the option as leave to share the port with another program. */
    if (type == SOCK_STREAM) set_socket_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
#endif
    SocketAddress own;
    socklen_t size = socket_address_write(&own, &address, &address.ip);
    if ((is_v4 || set_socket_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
        bind((SystemSocket)socket, &own.any, size) == 0)
        return socket;
    system_close(socket);
    return -1;
}

static intptr_t open_bound(OsAddress address, int type) {
    if (!system_start_sockets()) return -1;
    intptr_t socket = open_in_its_family(address, type);
    bool is_for_both = os_ip_is_any(&address.ip) && !os_ip_is_v4(&address.ip);
    if (socket != -1 || !is_for_both || os_socket_fault() == OS_SOCKET_IN_USE) return socket;
    /* Kernels, containers and sandboxes each refuse IPv6 with a fault of their own. */
    address.ip = os_ip_from_v4((struct in_addr){0});
    return open_in_its_family(address, type);
}

intptr_t os_socket_listen(OsAddress address) {
    intptr_t socket = open_bound(address, SOCK_STREAM);
    if (socket == -1 || listen((SystemSocket)socket, SOMAXCONN) == 0) return socket;
    system_close(socket);
    return -1;
}

bool os_udp_open(OsUdp *udp, OsAddress address) {
    *udp = (OsUdp){.socket = open_bound(address, SOCK_DGRAM)};
    if (udp->socket == -1) return false;
    SocketAddress own = {0};
    socklen_t size = sizeof own;
    if (getsockname((SystemSocket)udp->socket, &own.any, &size) == 0) {
        udp->address = socket_address_read(&own.any);
        if (system_prepare_udp(udp)) return true;
    }
    system_close(udp->socket);
    return false;
}

void os_udp_close(const OsUdp *udp) {
    system_close(udp->socket);
}

void os_udp_allow_broadcast(const OsUdp *udp) {
    set_socket_option(udp->socket, SOL_SOCKET, SO_BROADCAST, 1);
}

/* Linux grants what it can, but macOS refuses a size above its limit. */
static void enlarge_buffer(intptr_t socket, int name, int size) {
    enum { SMALLEST_WORTH_ASKING = 64 << 10 };
    while (size >= SMALLEST_WORTH_ASKING && !set_socket_option(socket, SOL_SOCKET, name, size))
        size /= 2;
}

void os_udp_enlarge_buffers(const OsUdp *udp, int size) {
    enlarge_buffer(udp->socket, SO_RCVBUF, size);
    enlarge_buffer(udp->socket, SO_SNDBUF, size);
}

void os_udp_date_arrivals(const OsUdp *udp) {
#ifdef __linux__
    set_socket_option(udp->socket, SOL_SOCKET, SO_TIMESTAMP, 1);
#else
    (void)udp;
#endif
}

size_t os_udp_receive_buffer_size(const OsUdp *udp) {
    int size = 0;
    socklen_t length = sizeof size;
    if (getsockopt((SystemSocket)udp->socket, SOL_SOCKET, SO_RCVBUF, (char *)&size, &length) != 0)
        return 0;
#ifdef __linux__
    size /= 2; /* Linux reports its bookkeeping allowance too. */
#endif
    return (size_t)size;
}

size_t os_udp_send(const OsUdp *udp, const OsDatagram *datagrams, size_t count) {
    size_t sent = system_send(udp, datagrams, count < OS_UDP_BATCH ? count : OS_UDP_BATCH);
    if (sent > 0 || os_ip_is_any(&datagrams->local)) return sent;
    OsDatagram from_anywhere = *datagrams;
    from_anywhere.local = (OsIp){0};
    return system_send(udp, &from_anywhere, 1);
}

#ifdef __linux__

/* A local pair costs less than loopback, and no firewall or traffic shaper delays it. Linux ignores
 * the address of a send on this kind of socket. Nobody reads the other end, so such sends soon find
 * the buffer full, and that is not an error to a sender that does not block. */
bool os_doorbell_open(OsDoorbell *bell) {
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) != 0)
        return false;
    set_socket_option(pair[0], SOL_SOCKET, SO_SNDBUF, 1);
    *bell = (OsDoorbell){.socket = pair[0], .other_end = pair[1]};
    return true;
}

void os_doorbell_close(const OsDoorbell *bell) {
    system_close(bell->socket);
    system_close(bell->other_end);
}

void os_doorbell_ring(const OsDoorbell *bell) {
    send((int)bell->other_end, "", 1, 0);
}

#else

static OsAddress loopback_at(uint16_t port) {
    struct in_addr ip;
    ip.s_addr = htonl(INADDR_LOOPBACK);
    return (OsAddress){os_ip_from_v4(ip), port};
}

/* Elsewhere the doorbell is a socket on loopback that sends to itself. */
bool os_doorbell_open(OsDoorbell *bell) {
    OsUdp udp;
    if (!os_udp_open(&udp, loopback_at(0))) return false;
    *bell = (OsDoorbell){.socket = udp.socket, .other_end = udp.socket, .port = udp.address.port};
    return true;
}

void os_doorbell_close(const OsDoorbell *bell) {
    system_close(bell->socket);
}

void os_doorbell_ring(const OsDoorbell *bell) {
    OsAddress own = loopback_at(bell->port);
    SocketAddress to;
    socklen_t size = socket_address_write(&to, &own, &own.ip);
    sendto((SystemSocket)bell->other_end, "", 1, 0, &to.any, size);
    /* On macOS another thread of the kernel delivers it, some microseconds later. */
    os_socket_wait_readable(bell->socket, 1);
}

#endif
