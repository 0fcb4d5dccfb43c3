/* secure.h: encrypts and authenticates another transport, rejects replayed messages, and drops a
 * client that floods.
 *
 * CONNECTED is reported once the Noise handshake is done. A client then finds the server's key in
 * PeerInfo, and decides whether to trust it before it sends anything. */
#pragma once

#include "net/secure/identity.h"
#include "net/transport.h"

#define SECURE_PROLOGUE "Ringout"

/* Key exchanges are slow, so a server answers only this many between two polls that return false.
 */
enum { SECURE_HANDSHAKES_PER_PASS = 8 };

/* Both own `inner`, even when they return NULL: for want of memory, or because it is NULL. */
Transport *secure_server_create(Transport *inner, const Identity *identity);
Transport *secure_client_create(Transport *inner);
