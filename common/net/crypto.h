/* crypto.h: libsodium, ready for use. */
#pragma once

#include <sodium.h>
#include <stdlib.h>

/* Cheap after the first call, and safe from any thread. It fails only on a system that has no
 * source of randomness, where libsodium's own functions abort too. */
static inline void crypto_start(void) {
    if (sodium_init() < 0) abort();
}
