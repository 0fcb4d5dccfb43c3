/* stun.h: all of ICE-lite (RFC 8445), which is to answer each STUN binding request (RFC 8489). It
 * keeps nothing about the asker.
 *
 * The page writes the server's side of the session description itself, so our ICE credentials are
 * public, and prove nothing. The user name only tells this server from another at an address that
 * the page tries. DTLS's cookie is what proves an address. */
#pragma once

#include "net/address.h"

#define STUN_PASSWORD "ringout+ice+lite+password"

enum { STUN_MAX_REPLY = 76, STUN_USER_SIZE = 17 };

typedef struct StunResponder StunResponder;

/* `user` is our ICE user name fragment. Returns NULL without memory. */
StunResponder *stun_responder_create(const char *user);
void stun_responder_destroy(StunResponder *responder);

bool stun_is_message(const uint8_t *data, size_t size);

/* Returns the size of the reply, which is never more than `size`, or 0 for none. */
size_t stun_answer(StunResponder *responder, NetAddress from, const uint8_t *request, size_t size,
                   uint8_t reply[STUN_MAX_REPLY]);
