#include "net/web/address_hash.h"

#include "net/bytes.h"
#include "net/crypto.h"
#include "net/secret.h"

#include <string.h>

_Static_assert(sizeof(HashKey) == crypto_shorthash_KEYBYTES, "a SipHash key");

HashKey hash_key_generate(void) {
    HashKey key;
    secret_generate(key.bytes, sizeof key.bytes);
    return key;
}

uint64_t address_hash(const HashKey *key, NetAddress address, uint64_t salt) {
    uint8_t input[IP_V6_SIZE + 1 + 2 + 8], hash[crypto_shorthash_BYTES];
    memcpy(input, address.ip.bytes, IP_V6_SIZE);
    uint8_t *at = bytes_put(input + IP_V6_SIZE, 1, address.ip.family);
    bytes_put(bytes_put(at, 2, address.port), 8, salt);
    crypto_shorthash(hash, input, sizeof input, key->bytes);
    return bytes_get(hash, sizeof hash);
}
