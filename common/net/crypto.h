/* crypto.h: libsodium, ready for use. */
#pragma once

#include <sodium.h>
#include <stdlib.h>

/* Call it before using libsodium. It is cheap after the first call, and safe from any thread. It
 * aborts on a system that has no source of randomness, as libsodium's own functions do. */
static inline void crypto_start(void) {
    if (sodium_init() < 0) abort();
}
