/* secure.h: encrypts and authenticates another transport, and rejects replayed messages.
 *
 * CONNECTED is reported once the Noise handshake is done. A client then finds the server's key in
 * PeerInfo, and decides whether to trust it before it sends anything. */
#pragma once

#include "net/transport.h"

/* Both own `inner`, even when they fail for want of memory and return NULL. */
Transport *secure_server_create(Transport *inner, const Identity *identity);
Transport *secure_client_create(Transport *inner);
