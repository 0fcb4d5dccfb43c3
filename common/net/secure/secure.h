/* secure.h: encrypts and authenticates another transport, rejects replayed messages, and drops a
 * client that floods.
 *
 * CONNECTED is reported once the Noise handshake is done. A client then finds the server's key in
 * PeerInfo, and decides whether to trust it before it sends anything. */
#pragma once

#include "net/secure/identity.h"
#include "net/transport.h"

#define SECURE_PROLOGUE "Ringout"

/* Key exchanges are slow enough to delay a tick, so a server does only this many in each pass: a
 * run of polls up to one that returns false. The other clients wait their turn. */
enum { SECURE_HANDSHAKES_PER_PASS = 8 };

/* Both take over `inner`, and destroy it if they fail. They return NULL if memory runs out or if
 * `inner` is NULL, so the call that creates it can be their argument. */
Transport *secure_server_create(Transport *inner, const Identity *identity);
Transport *secure_client_create(Transport *inner);
