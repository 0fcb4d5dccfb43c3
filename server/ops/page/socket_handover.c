#include "ops/page/socket_handover.h"

#include <errno.h>
#include <event2/util.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
typedef SOCKET Socket;
typedef int IoSize;
#define WOULD_BLOCK() (WSAGetLastError() == WSAEWOULDBLOCK)
#else
#include <netinet/in.h>
#include <netinet/tcp.h>
typedef int Socket;
typedef size_t IoSize;
#define WOULD_BLOCK() (errno == EAGAIN || errno == EINTR)
#endif
#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

/* The system would otherwise buffer minutes of stale snapshots for a client that has stalled. */
enum { MAX_WAITING = 64, SEND_BUFFER_SIZE = 32 * 1024 };

typedef struct {
    intptr_t socket;
    NetAddress address;
} Arrival;

struct SocketHandover {
    const OsWaker *waker;
    OsLock *lock;
    Arrival waiting[MAX_WAITING];
    size_t count;
};

static void close_stream(intptr_t socket) {
    evutil_closesocket((evutil_socket_t)socket);
}

SocketHandover *socket_handover_create(const OsWaker *waker) {
    SocketHandover *handover = calloc(1, sizeof *handover);
    if (handover) *handover = (SocketHandover){.waker = waker, .lock = os_lock_create()};
    if (handover && handover->lock) return handover;
    free(handover);
    return NULL;
}

void socket_handover_destroy(SocketHandover *handover) {
    if (!handover) return;
    for (size_t i = 0; i < handover->count; i++) close_stream(handover->waiting[i].socket);
    os_lock_destroy(handover->lock);
    free(handover);
}

static void set_option(intptr_t socket, int level, int name, int value) {
    setsockopt((Socket)socket, level, name, (const char *)&value, sizeof value);
}

void socket_handover_give(SocketHandover *handover, intptr_t socket, NetAddress address) {
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_SIZE);
#ifdef SO_NOSIGPIPE
    set_option(socket, SOL_SOCKET, SO_NOSIGPIPE, 1);
#endif
    os_lock(handover->lock);
    bool has_room = handover->count < MAX_WAITING;
    if (has_room) handover->waiting[handover->count++] = (Arrival){socket, address};
    os_unlock(handover->lock);
    if (!has_room) close_stream(socket);
    if (handover->waker) os_wake(handover->waker);
}

static bool accept_stream(void *context, intptr_t *socket, NetAddress *address) {
    SocketHandover *handover = context;
    os_lock(handover->lock);
    bool found = handover->count > 0;
    if (found) {
        *socket = handover->waiting[0].socket;
        *address = handover->waiting[0].address;
        memmove(handover->waiting, handover->waiting + 1, --handover->count * sizeof(Arrival));
    }
    os_unlock(handover->lock);
    return found;
}

static ptrdiff_t read_stream(intptr_t socket, uint8_t *data, size_t capacity) {
    ptrdiff_t size = recv((Socket)socket, (char *)data, (IoSize)capacity, 0);
    return size > 0 ? size : size < 0 && WOULD_BLOCK() ? 0 : STREAM_ENDED;
}

static ptrdiff_t write_stream(intptr_t socket, const uint8_t *data, size_t size) {
    ptrdiff_t sent = send((Socket)socket, (const char *)data, (IoSize)size, MSG_NOSIGNAL);
    return sent >= 0 ? sent : WOULD_BLOCK() ? 0 : STREAM_ENDED;
}

StreamSource socket_handover_source(SocketHandover *handover) {
    return (StreamSource){accept_stream, read_stream, write_stream, close_stream, handover};
}
