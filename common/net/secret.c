#include "net/secret.h"

#include "net/crypto.h"

void secret_generate(void *bytes, size_t size) {
    crypto_start();
    randombytes_buf(bytes, size);
}

bool secret_equal(const void *a, const void *b, size_t size) {
    return sodium_memcmp(a, b, size) == 0;
}
