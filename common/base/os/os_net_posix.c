/* The interface flags, packet information and batched calls are not in POSIX, and glibc and macOS
 * hide them without these. */
#define _GNU_SOURCE          /* NOLINT(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE     /* NOLINT(bugprone-reserved-identifier) */
#define __APPLE_USE_RFC_3542 /* NOLINT(bugprone-reserved-identifier) */

#include "base/os/os_net_system.h"

#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

bool system_start_sockets(void) {
    return true;
}

intptr_t system_socket(int family, int type) {
    int opened = socket(family, type, 0);
    if (opened < 0) return -1;
    fcntl(opened, F_SETFL, O_NONBLOCK);
    fcntl(opened, F_SETFD, FD_CLOEXEC);
    return opened;
}

void system_close(intptr_t socket) {
    int fault = errno;
    close((int)socket);
    errno = fault;
}

static struct in_addr v4_of(const struct sockaddr *address) {
    struct sockaddr_in v4;
    memcpy(&v4, address, sizeof v4);
    return v4.sin_addr;
}

size_t os_list_interfaces(OsInterface *interfaces, size_t capacity) {
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) return 0;
    size_t count = 0;
    for (const struct ifaddrs *entry = all; entry && count < capacity; entry = entry->ifa_next) {
        if (!entry->ifa_addr || !entry->ifa_netmask) continue;
        if (!(entry->ifa_flags & IFF_UP) || (entry->ifa_flags & IFF_LOOPBACK)) continue;
        if (entry->ifa_addr->sa_family == AF_INET)
            interfaces[count++] =
                interface_from_v4(v4_of(entry->ifa_addr), v4_of(entry->ifa_netmask),
                                  entry->ifa_flags & IFF_BROADCAST);
        else if (entry->ifa_addr->sa_family == AF_INET6)
            interfaces[count++] = (OsInterface){.ip = socket_address_read(entry->ifa_addr).ip};
    }
    freeifaddrs(all);
    return count;
}

OsSocketFault os_socket_fault(void) {
    switch (errno) {
    case EADDRINUSE: return OS_SOCKET_IN_USE;
    case EADDRNOTAVAIL: return OS_SOCKET_NOT_OUR_ADDRESS;
    case EACCES: return OS_SOCKET_FORBIDDEN;
    case EAFNOSUPPORT: return OS_SOCKET_NO_SUCH_FAMILY;
    default: return OS_SOCKET_OTHER;
    }
}

void os_socket_fault_text(char *text, size_t capacity) {
    snprintf(text, capacity, "%s", strerror(errno));
}

void os_allow_many_sockets(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    /* macOS calls its hard limit infinite, and refuses a soft one above this. */
    enum { MOST_ON_MACOS = 10240 };
    limit.rlim_cur = limit.rlim_max == RLIM_INFINITY ? MOST_ON_MACOS : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

bool os_socket_wait_readable(intptr_t socket, uint32_t timeout_ms) {
    return poll(&(struct pollfd){.fd = (int)socket, .events = POLLIN}, 1, (int)timeout_ms) > 0;
}

/* An IPv6 socket reports and takes IPv4 addresses in the mapped form, so each socket needs only its
 * own family's kind of packet information. */
bool system_prepare_udp(OsUdp *udp) {
    if (!os_ip_is_any(&udp->address.ip)) return true;
    return os_ip_is_v4(&udp->address.ip)
               ? set_socket_option(udp->socket, IPPROTO_IP, IP_PKTINFO, 1)
               : set_socket_option(udp->socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
}

/* All that the header of one datagram points to. */
typedef struct {
    SocketAddress remote;
    struct iovec content;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in6_pktinfo)) +
                                          CMSG_SPACE(sizeof(struct timeval))];
} Envelope;

static struct msghdr header_for(Envelope *envelope, const OsDatagram *datagram) {
    envelope->content = (struct iovec){datagram->data, datagram->size};
    return (struct msghdr){.msg_name = &envelope->remote,
                           .msg_namelen = sizeof envelope->remote,
                           .msg_iov = &envelope->content,
                           .msg_iovlen = 1,
                           .msg_control = envelope->control,
                           .msg_controllen = sizeof envelope->control};
}

static void set_control(struct msghdr *header, int level, int type, const void *info,
                        socklen_t size) {
    memset(header->msg_control, 0, header->msg_controllen);
    struct cmsghdr *control = header->msg_control;
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(control), info, size);
    header->msg_controllen = (socklen_t)CMSG_SPACE(size);
}

static struct msghdr outgoing_header(const OsUdp *udp, Envelope *envelope,
                                     const OsDatagram *datagram) {
    const OsIp *own = &udp->address.ip;
    struct msghdr header = header_for(envelope, datagram);
    header.msg_namelen = socket_address_write(&envelope->remote, &datagram->remote, own);
    if (!os_ip_is_any(own) || os_ip_is_any(&datagram->local)) {
        header.msg_control = NULL;
        header.msg_controllen = 0;
    } else if (os_ip_is_v4(own)) {
        struct in_pktinfo info = {.ipi_spec_dst = os_ip_to_v4(&datagram->local)};
        set_control(&header, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    } else {
        struct in6_pktinfo info = {0};
        memcpy(&info.ipi6_addr, datagram->local.bytes, sizeof info.ipi6_addr);
        set_control(&header, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
    }
    return header;
}

static void read_control(const struct cmsghdr *control, const struct timeval *now,
                         OsDatagram *datagram) {
    if (control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
        struct in_pktinfo info;
        memcpy(&info, CMSG_DATA(control), sizeof info);
        datagram->local = os_ip_from_v4(info.ipi_addr);
    } else if (control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO) {
        struct in6_pktinfo info;
        memcpy(&info, CMSG_DATA(control), sizeof info);
        memcpy(datagram->local.bytes, &info.ipi6_addr, sizeof info.ipi6_addr);
    } else if (now && control->cmsg_level == SOL_SOCKET && control->cmsg_type == SCM_TIMESTAMP) {
        struct timeval arrival;
        memcpy(&arrival, CMSG_DATA(control), sizeof arrival);
        int64_t waited_us =
            (int64_t)(now->tv_sec - arrival.tv_sec) * 1000000 + (now->tv_usec - arrival.tv_usec);
        datagram->is_dated = true;
        datagram->waited_us = waited_us > 0 ? waited_us : 0; /* The clock may have been set back. */
    }
}

/* `now` is the time of day, by which arrivals are dated, or NULL where they are not. */
static void read_header(const OsUdp *udp, struct msghdr *header, size_t size,
                        const struct timeval *now, OsDatagram *datagram) {
    *datagram = (OsDatagram){.remote = socket_address_read(header->msg_name),
                             .local = udp->address.ip,
                             .data = datagram->data,
                             .size = size};
    for (struct cmsghdr *control = CMSG_FIRSTHDR(header); control;
         control = CMSG_NXTHDR(header, control))
        read_control(control, now, datagram);
}

#ifdef __linux__

size_t system_send(const OsUdp *udp, const OsDatagram *datagrams, size_t count) {
    Envelope envelopes[OS_UDP_BATCH];
    struct mmsghdr messages[OS_UDP_BATCH];
    for (size_t i = 0; i < count; i++)
        messages[i] = (struct mmsghdr){outgoing_header(udp, &envelopes[i], &datagrams[i]), 0};
    int sent = sendmmsg((int)udp->socket, messages, (unsigned)count, 0);
    return sent > 0 ? (size_t)sent : 0;
}

size_t os_udp_receive(const OsUdp *udp, OsDatagram *datagrams, size_t count) {
    Envelope envelopes[OS_UDP_BATCH];
    struct mmsghdr messages[OS_UDP_BATCH];
    if (count > OS_UDP_BATCH) count = OS_UDP_BATCH;
    for (size_t i = 0; i < count; i++)
        messages[i] = (struct mmsghdr){header_for(&envelopes[i], &datagrams[i]), 0};
    int received = recvmmsg((int)udp->socket, messages, (unsigned)count, 0, NULL);
    if (received <= 0) return 0;
    struct timeval now;
    gettimeofday(&now, NULL);
    for (int i = 0; i < received; i++)
        read_header(udp, &messages[i].msg_hdr, messages[i].msg_len, &now, &datagrams[i]);
    return (size_t)received;
}

#else

size_t system_send(const OsUdp *udp, const OsDatagram *datagrams, size_t count) {
    (void)count;
    Envelope envelope;
    struct msghdr header = outgoing_header(udp, &envelope, datagrams);
    return sendmsg((int)udp->socket, &header, 0) >= 0;
}

size_t os_udp_receive(const OsUdp *udp, OsDatagram *datagrams, size_t count) {
    size_t received = 0;
    for (; received < count && received < OS_UDP_BATCH; received++) {
        Envelope envelope;
        struct msghdr header = header_for(&envelope, &datagrams[received]);
        ssize_t size = recvmsg((int)udp->socket, &header, 0);
        if (size < 0) break;
        read_header(udp, &header, (size_t)size, NULL, &datagrams[received]);
    }
    return received;
}

#endif
