/* golden.h: bytes that are part of a release. A test that holds some is never edited to pass. */
#pragma once

#include "support/check.h"

#include <sodium.h>

enum { GOLDEN_MAX_BYTES = 600 };

typedef struct {
    size_t size;
    uint8_t bytes[GOLDEN_MAX_BYTES];
} Golden;

static inline Golden golden(const char *hex) {
    Golden result = {0};
    require(sodium_hex2bin(result.bytes, sizeof result.bytes, hex, strlen(hex), " ", &result.size,
                           NULL) == 0);
    return result;
}

static inline void assert_golden(const uint8_t *bytes, size_t size, const char *hex) {
    Golden expected = golden(hex);
    char actual[2 * GOLDEN_MAX_BYTES + 1];
    require(size <= GOLDEN_MAX_BYTES);
    if (size != expected.size || memcmp(bytes, expected.bytes, size) != 0)
        fail_msg("wrote %s, not %s", sodium_bin2hex(actual, sizeof actual, bytes, size), hex);
}
