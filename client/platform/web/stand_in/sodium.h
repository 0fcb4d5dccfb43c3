/* sodium.h: the calls of libsodium that the page's C makes, with libsodium's meanings and results.
 * page/crypto.js has the primitives. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    crypto_aead_chacha20poly1305_ietf_ABYTES = 16,
    crypto_aead_chacha20poly1305_ietf_NPUBBYTES = 12,
    crypto_auth_hmacsha256_BYTES = 32,
    crypto_auth_hmacsha256_KEYBYTES = 32,
    crypto_hash_sha256_BYTES = 32,
    crypto_scalarmult_BYTES = 32,
    crypto_sign_BYTES = 64,
    crypto_sign_PUBLICKEYBYTES = 32,
    crypto_sign_SECRETKEYBYTES = 64,
    crypto_sign_SEEDBYTES = 32,
};

int sodium_init(void);
void sodium_memzero(void *bytes, size_t size);
int sodium_memcmp(const void *a, const void *b, size_t size);
void randombytes_buf(void *bytes, size_t size);

char *sodium_bin2hex(char *hex, size_t capacity, const uint8_t *bytes, size_t size);
/* `ignore`, `size` and `end` must be NULL. */
int sodium_hex2bin(uint8_t *bytes, size_t capacity, const char *hex, size_t length,
                   const char *ignore, const size_t *size, const char **end);

int crypto_hash_sha256(uint8_t *hash, const uint8_t *data, unsigned long long size);

/* It gathers its input, of which it takes as much as Noise's largest message. More aborts. */
typedef struct {
    uint8_t input[2048];
    size_t size;
} crypto_hash_sha256_state;

int crypto_hash_sha256_init(crypto_hash_sha256_state *state);
int crypto_hash_sha256_update(crypto_hash_sha256_state *state, const uint8_t *data,
                              unsigned long long size);
int crypto_hash_sha256_final(crypto_hash_sha256_state *state, uint8_t *hash);

int crypto_auth_hmacsha256(uint8_t *mac, const uint8_t *data, unsigned long long size,
                           const uint8_t *key);

int crypto_scalarmult_base(uint8_t *public_key, const uint8_t *secret_key);
int crypto_scalarmult(uint8_t *shared, const uint8_t *secret_key, const uint8_t *public_key);

int crypto_aead_chacha20poly1305_ietf_encrypt(uint8_t *sealed, unsigned long long *sealed_size,
                                              const uint8_t *plain, unsigned long long size,
                                              const uint8_t *extra, unsigned long long extra_size,
                                              const uint8_t *unused, const uint8_t *nonce,
                                              const uint8_t *key);
int crypto_aead_chacha20poly1305_ietf_decrypt(uint8_t *plain, unsigned long long *plain_size,
                                              const uint8_t *unused, const uint8_t *sealed,
                                              unsigned long long size, const uint8_t *extra,
                                              unsigned long long extra_size, const uint8_t *nonce,
                                              const uint8_t *key);

int crypto_sign_seed_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed);
int crypto_sign_detached(uint8_t *signature, unsigned long long *signature_size,
                         const uint8_t *data, unsigned long long size, const uint8_t *secret_key);
int crypto_sign_verify_detached(const uint8_t *signature, const uint8_t *data,
                                unsigned long long size, const uint8_t *public_key);
