/* address_hash.h: a keyed hash of addresses, which strangers can neither guess nor make collide. */
#pragma once

#include "net/address.h"

typedef struct {
    uint8_t bytes[16];
} HashKey;

HashKey hash_key_generate(void);

/* SipHash-2-4 of the address and `salt`. */
uint64_t address_hash(const HashKey *key, NetAddress address, uint64_t salt);
