/* os_net.h: names, interfaces and sockets, for IPv4 and IPv6 alike. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An IPv6 address in network order. IPv4 is given in its mapped form, ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[16];
    uint32_t scope_id;
} OsIp;

typedef struct {
    OsIp ip;
    uint16_t port;
} OsAddress;

typedef enum { OS_HOST_FOUND, OS_HOST_UNKNOWN, OS_HOST_NO_NAME_SERVICE } OsHostResult;

/* A name that has more addresses of one family gives only the first of them. */
enum { OS_HOST_MAX_PER_FAMILY = 4 };

typedef struct {
    size_t count;
    OsIp ips[2 * OS_HOST_MAX_PER_FAMILY]; /* in the order that the system prefers */
} OsHost;

/* Blocks for as long as the system's resolver likes. */
OsHostResult os_find_host(const char *name, OsHost *host);

typedef struct {
    OsIp ip;
    bool has_broadcast;
    OsIp broadcast;
} OsInterface;

/* The addresses of the interfaces that are up, without loopback. Returns how many it wrote. */
size_t os_list_interfaces(OsInterface *interfaces, size_t capacity);

/* Why this thread's last socket call failed. */
typedef enum {
    OS_SOCKET_IN_USE,
    OS_SOCKET_NOT_OUR_ADDRESS,
    OS_SOCKET_FORBIDDEN,
    OS_SOCKET_NO_SUCH_FAMILY,
    OS_SOCKET_OTHER,
} OsSocketFault;

OsSocketFault os_socket_fault(void);
/* The same in the system's own words. */
void os_socket_fault_text(char *text, size_t capacity);

/* Raises the process's limit on open sockets as far as it may. */
void os_allow_many_sockets(void);

/* No socket here ever blocks. One that is bound to :: serves both families, or IPv4 alone on a
 * system without IPv6. Port 0 takes a free one. */

/* Returns a listening TCP socket, or -1. */
intptr_t os_socket_listen(OsAddress address);
bool os_socket_wait_readable(intptr_t socket, uint32_t timeout_ms);

typedef struct {
    intptr_t socket;
    OsAddress address;          /* what it is bound to */
    void (*receive_call)(void); /* Windows hands out its WSARecvMsg for each socket */
} OsUdp;

bool os_udp_open(OsUdp *udp, OsAddress address);
void os_udp_close(const OsUdp *udp);
void os_udp_allow_broadcast(const OsUdp *udp);
/* Asks for buffers of `size` bytes each way, and settles for what the system grants. */
void os_udp_enlarge_buffers(const OsUdp *udp, int size);
/* Asks that received datagrams say how long they have waited. Only Linux does. */
void os_udp_date_arrivals(const OsUdp *udp);
/* Returns 0 if the system does not say. */
size_t os_udp_receive_buffer_size(const OsUdp *udp);

typedef struct {
    OsAddress remote;
    /* Our own address that it came to, or that it is to leave from. When sending, :: or 0.0.0.0
     * lets the system choose, as it also does if this one is no longer ours or is a broadcast. */
    OsIp local;
    void *data;
    size_t size;
    bool is_dated;     /* see os_udp_date_arrivals */
    int64_t waited_us; /* from its arrival until it was received, if it is dated */
} OsDatagram;

/* The most datagrams that one of the two calls below moves. Linux does so in one system call. */
enum { OS_UDP_BATCH = 32 };

/* Sends from the start of `datagrams`, and returns how many it sent. `count` must be at least 1,
 * so 0 means that the system refused the first. */
size_t os_udp_send(const OsUdp *udp, const OsDatagram *datagrams, size_t count);

/* Each datagram comes in with the room that its `data` has as its `size`, and a longer one is cut
 * to that. Returns how many it filled, which is less than `count` if no more are waiting. */
size_t os_udp_receive(const OsUdp *udp, OsDatagram *datagrams, size_t count);

/* A socket that can be made readable at will, for a library that acts only when it has read from
 * one. Nothing outside this machine reaches it, and what is read from it means nothing. Sending
 * from it to 127.0.0.1 at `port` never fails, and may ring it too. */
typedef struct {
    intptr_t socket, other_end;
    uint16_t port;
} OsDoorbell;

bool os_doorbell_open(OsDoorbell *bell);
void os_doorbell_close(const OsDoorbell *bell);
/* Makes `socket` give one more datagram. */
void os_doorbell_ring(const OsDoorbell *bell);
