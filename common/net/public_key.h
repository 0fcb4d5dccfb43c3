/* public_key.h: the key by which clients know a server. secure/identity.h has its secret half. */
#pragma once

#include <stdint.h>

enum { KEY_SIZE = 32 };

typedef struct {
    uint8_t bytes[KEY_SIZE];
} PublicKey;

/* Both ends of an encrypted connection have the same one, and no other connection does. */
typedef struct {
    uint8_t bytes[KEY_SIZE];
} HandshakeHash;
