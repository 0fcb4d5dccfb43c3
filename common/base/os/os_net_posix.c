/* The interface flags and sendmmsg are not in POSIX, and glibc hides them without this. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "base/os/os_net.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

static OsIpv4 ip_of(const struct sockaddr *address) {
    struct sockaddr_in ipv4;
    memcpy(&ipv4, address, sizeof ipv4);
    return ipv4.sin_addr.s_addr;
}

OsHostResult os_find_host(const char *host, OsIpv4 *ip) {
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (failure) return failure == EAI_AGAIN ? OS_HOST_NO_NAME_SERVICE : OS_HOST_UNKNOWN;
    const struct addrinfo *entry = found;
    while (entry && entry->ai_family != AF_INET) entry = entry->ai_next;
    if (entry) *ip = ip_of(entry->ai_addr);
    OsHostResult result = entry ? OS_HOST_FOUND : OS_HOST_IPV6_ONLY;
    freeaddrinfo(found);
    return result;
}

/* Computes the broadcast address from the mask, because many virtual interfaces report none. */
static OsIpv4 broadcast_of(const struct ifaddrs *entry) {
    if (!(entry->ifa_flags & IFF_BROADCAST) || !entry->ifa_netmask) return 0;
    OsIpv4 host_bits = ~ip_of(entry->ifa_netmask);
    return ntohl(host_bits) > 1 ? ip_of(entry->ifa_addr) | host_bits : 0;
}

size_t os_list_interfaces(OsInterface *interfaces, size_t capacity) {
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) return 0;
    size_t count = 0;
    for (const struct ifaddrs *entry = all; entry && count < capacity; entry = entry->ifa_next) {
        if (!entry->ifa_addr || entry->ifa_addr->sa_family != AF_INET) continue;
        if (!(entry->ifa_flags & IFF_UP) || (entry->ifa_flags & IFF_LOOPBACK)) continue;
        interfaces[count++] = (OsInterface){ip_of(entry->ifa_addr), broadcast_of(entry)};
    }
    freeifaddrs(all);
    return count;
}

OsSocketFault os_socket_fault(void) {
    switch (errno) {
    case EADDRINUSE: return OS_SOCKET_IN_USE;
    case EADDRNOTAVAIL: return OS_SOCKET_NOT_OUR_ADDRESS;
    case EACCES: return OS_SOCKET_FORBIDDEN;
    default: return OS_SOCKET_OTHER;
    }
}

void os_socket_fault_text(char *text, size_t capacity) {
    snprintf(text, capacity, "%s", strerror(errno));
}

size_t os_socket_receive_buffer_size(intptr_t socket) {
    int size = 0;
    socklen_t length = sizeof size;
    if (getsockopt((int)socket, SOL_SOCKET, SO_RCVBUF, &size, &length) != 0) return 0;
#ifdef __linux__
    size /= 2; /* Linux reports its bookkeeping allowance too. */
#endif
    return (size_t)size;
}

static struct sockaddr_in destination_of(const OsDatagram *datagram) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(datagram->port), .sin_addr = {datagram->ip}};
}

size_t os_send_datagrams(intptr_t socket, const OsDatagram *datagrams, size_t count) {
#ifdef __linux__
    enum { MAX_BATCH = 32 };
    struct sockaddr_in destinations[MAX_BATCH];
    struct iovec contents[MAX_BATCH];
    struct mmsghdr messages[MAX_BATCH];
    if (count > MAX_BATCH) count = MAX_BATCH;
    for (size_t i = 0; i < count; i++) {
        destinations[i] = destination_of(&datagrams[i]);
        contents[i] = (struct iovec){(void *)datagrams[i].data, datagrams[i].size};
        messages[i] = (struct mmsghdr){.msg_hdr = {.msg_name = &destinations[i],
                                                   .msg_namelen = sizeof destinations[i],
                                                   .msg_iov = &contents[i],
                                                   .msg_iovlen = 1}};
    }
    int sent = sendmmsg((int)socket, messages, (unsigned)count, 0);
    return sent > 0 ? (size_t)sent : 0;
#else
    (void)count;
    struct sockaddr_in to = destination_of(datagrams);
    return sendto((int)socket, datagrams->data, datagrams->size, 0, (const struct sockaddr *)&to,
                  sizeof to) >= 0;
#endif
}
