/* link.h: the page's connection to the server that served it, as a client's Transport.
 * page/link.js opens the connection, and docs/browser-transport.md describes it. */
#pragma once

#include "net/transport.h"

/* The transport is encrypted already, and PeerInfo has the server's proved key. transport_connect
 * ignores its address. Only one may be in use at a time. Returns NULL without memory. */
Transport *link_create(Error *error);

/* Whether UDP did not get through, so that the game goes over a WebSocket and may be rougher. A
 * WebSocket to this machine loses nothing, and does not count. */
bool link_is_websocket(const Transport *link);
