/* websocket_server.h: the transport for browsers that UDP does not reach. Each binary message of a
 * WebSocket (RFC 6455, by wslay) is one packet of the reliable layer.
 *
 * It is handed streams whose HTTP upgrade is done. Like the UDP socket, each is read once a tick.
 */
#pragma once

#include "net/web/web_server.h"

enum { STREAM_ENDED = -1 };

/* None of these may wait. */
typedef struct {
    /* Gives a new stream, and its client's address. Returns false if there is none. */
    bool (*accept)(void *context, intptr_t *stream, NetAddress *address);
    /* Both return how many bytes they moved, which may be 0, or STREAM_ENDED. */
    ptrdiff_t (*read)(intptr_t stream, uint8_t *data, size_t capacity);
    ptrdiff_t (*write)(intptr_t stream, const uint8_t *data, size_t size);
    void (*close)(intptr_t stream);
    void *context;
} StreamSource;

/* Returns NULL without memory. */
Transport *websocket_server_create(WebLimits limits, const StreamSource *source);
