/* os_net.h: the network calls that ENet does not wrap. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* An IPv4 address, in network order as the socket API keeps it. */
typedef uint32_t OsIpv4;

typedef enum {
    OS_HOST_FOUND,
    OS_HOST_IPV6_ONLY,
    OS_HOST_UNKNOWN,
    OS_HOST_NO_NAME_SERVICE,
} OsHostResult;

/* Blocks for as long as the system's resolver likes. */
OsHostResult os_find_host(const char *host, OsIpv4 *ip);

typedef struct {
    OsIpv4 ip;
    OsIpv4 broadcast; /* 0 where the network has none */
} OsInterface;

/* The interfaces that are up, without loopback. Returns how many it wrote. */
size_t os_list_interfaces(OsInterface *interfaces, size_t capacity);

/* Why this thread's last socket call failed. */
typedef enum {
    OS_SOCKET_IN_USE,
    OS_SOCKET_NOT_OUR_ADDRESS,
    OS_SOCKET_FORBIDDEN,
    OS_SOCKET_OTHER,
} OsSocketFault;

OsSocketFault os_socket_fault(void);
void os_socket_fault_text(char *text, size_t capacity);

/* Returns 0 if the system does not say. */
size_t os_socket_receive_buffer_size(intptr_t socket);

typedef struct {
    OsIpv4 ip;
    uint16_t port;
    const void *data;
    size_t size;
} OsDatagram;

/* Sends from the start of `datagrams`, as many as one system call takes, and returns how many it
 * sent. `count` must be at least 1, so 0 means that the system refused the first. */
size_t os_send_datagrams(intptr_t socket, const OsDatagram *datagrams, size_t count);
