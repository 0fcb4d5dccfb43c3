/* socket_handover.h: passes upgraded connections from the page's thread to the tick's, which then
 * reads and writes them itself. So a player's messages never wait for another thread. */
#pragma once

#include "base/os/os_service.h"
#include "net/web/websocket_server.h"

typedef struct SocketHandover SocketHandover;

/* Wakes `waker`, unless it is NULL, for each socket. Returns NULL without memory. */
SocketHandover *socket_handover_create(const OsWaker *waker);
/* Closes the sockets that nobody has taken. */
void socket_handover_destroy(SocketHandover *handover);

/* Takes over the socket, and closes it if too many are waiting. */
void socket_handover_give(SocketHandover *handover, intptr_t socket, NetAddress address);

StreamSource socket_handover_source(SocketHandover *handover);
