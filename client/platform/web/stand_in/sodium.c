#include "platform/web/stand_in/sodium.h"

#include "platform/web/imports.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IMPORT(name) PAGE_IMPORT("crypto", name)

IMPORT("random") void page_random(void *to, size_t size);
IMPORT("sha256") void page_sha256(uint8_t *to, const uint8_t *data, size_t size);
IMPORT("hmacSha256")
void page_hmac(uint8_t *to, const uint8_t *data, size_t size, const uint8_t *key);
IMPORT("x25519PublicKey") int page_x25519_public_key(uint8_t *to, const uint8_t *secret);
IMPORT("x25519") int page_x25519(uint8_t *to, const uint8_t *secret, const uint8_t *point);
IMPORT("seal")
void page_seal(uint8_t *to, const uint8_t *data, size_t size, const uint8_t *extra,
               size_t extra_size, const uint8_t *nonce, const uint8_t *key);
IMPORT("open")
int page_open(uint8_t *to, const uint8_t *data, size_t size, const uint8_t *extra,
              size_t extra_size, const uint8_t *nonce, const uint8_t *key);
IMPORT("ed25519PublicKey") void page_ed25519_public_key(uint8_t *to, const uint8_t *seed);
IMPORT("ed25519Sign")
void page_ed25519_sign(uint8_t *to, const uint8_t *data, size_t size, const uint8_t *seed);
IMPORT("ed25519Verify")
int page_ed25519_verify(const uint8_t *signature, const uint8_t *data, size_t size,
                        const uint8_t *key);

int sodium_init(void) {
    return 0;
}

void sodium_memzero(void *bytes, size_t size) {
    for (volatile uint8_t *at = bytes; size > 0; size--) *at++ = 0;
}

int sodium_memcmp(const void *a, const void *b, size_t size) {
    const volatile uint8_t *left = a, *right = b;
    int difference = 0;
    for (size_t i = 0; i < size; i++) difference |= left[i] ^ right[i];
    return difference ? -1 : 0;
}

void randombytes_buf(void *bytes, size_t size) {
    page_random(bytes, size);
}

char *sodium_bin2hex(char *hex, size_t capacity, const uint8_t *bytes, size_t size) {
    if (capacity <= 2 * size) abort();
    hex[0] = '\0';
    for (size_t i = 0; i < size; i++) snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
    return hex;
}

int sodium_hex2bin(uint8_t *bytes, size_t capacity, const char *hex, size_t length,
                   const char *ignore, const size_t *size, const char **end) {
    if (ignore || size || end) abort();
    if (length % 2 != 0 || length / 2 > capacity) return -1;
    for (size_t i = 0; i < length; i += 2) {
        if (!isxdigit((unsigned char)hex[i]) || !isxdigit((unsigned char)hex[i + 1])) return -1;
        bytes[i / 2] = (uint8_t)strtoul((char[]){hex[i], hex[i + 1], '\0'}, NULL, 16);
    }
    return 0;
}

int crypto_hash_sha256(uint8_t *hash, const uint8_t *data, unsigned long long size) {
    page_sha256(hash, data, (size_t)size);
    return 0;
}

int crypto_hash_sha256_init(crypto_hash_sha256_state *state) {
    state->size = 0;
    return 0;
}

int crypto_hash_sha256_update(crypto_hash_sha256_state *state, const uint8_t *data,
                              unsigned long long size) {
    if (size > sizeof state->input - state->size) abort();
    if (size > 0) memcpy(state->input + state->size, data, (size_t)size);
    state->size += (size_t)size;
    return 0;
}

int crypto_hash_sha256_final(crypto_hash_sha256_state *state, uint8_t *hash) {
    page_sha256(hash, state->input, state->size);
    sodium_memzero(state, sizeof *state);
    return 0;
}

int crypto_auth_hmacsha256(uint8_t *mac, const uint8_t *data, unsigned long long size,
                           const uint8_t *key) {
    page_hmac(mac, data, (size_t)size, key);
    return 0;
}

int crypto_scalarmult_base(uint8_t *public_key, const uint8_t *secret_key) {
    return page_x25519_public_key(public_key, secret_key);
}

int crypto_scalarmult(uint8_t *shared, const uint8_t *secret_key, const uint8_t *public_key) {
    return page_x25519(shared, secret_key, public_key);
}

int crypto_aead_chacha20poly1305_ietf_encrypt(uint8_t *sealed, unsigned long long *sealed_size,
                                              const uint8_t *plain, unsigned long long size,
                                              const uint8_t *extra, unsigned long long extra_size,
                                              const uint8_t *unused, const uint8_t *nonce,
                                              const uint8_t *key) {
    (void)unused;
    page_seal(sealed, plain, (size_t)size, extra, (size_t)extra_size, nonce, key);
    if (sealed_size) *sealed_size = size + crypto_aead_chacha20poly1305_ietf_ABYTES;
    return 0;
}

int crypto_aead_chacha20poly1305_ietf_decrypt(uint8_t *plain, unsigned long long *plain_size,
                                              const uint8_t *unused, const uint8_t *sealed,
                                              unsigned long long size, const uint8_t *extra,
                                              unsigned long long extra_size, const uint8_t *nonce,
                                              const uint8_t *key) {
    (void)unused;
    int result = page_open(plain, sealed, (size_t)size, extra, (size_t)extra_size, nonce, key);
    if (plain_size) *plain_size = result == 0 ? size - crypto_aead_chacha20poly1305_ietf_ABYTES : 0;
    return result;
}

/* A secret key is its seed, followed by the public key. */
int crypto_sign_seed_keypair(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed) {
    page_ed25519_public_key(public_key, seed);
    memmove(secret_key, seed, crypto_sign_SEEDBYTES);
    memcpy(secret_key + crypto_sign_SEEDBYTES, public_key, crypto_sign_PUBLICKEYBYTES);
    return 0;
}

int crypto_sign_detached(uint8_t *signature, unsigned long long *signature_size,
                         const uint8_t *data, unsigned long long size, const uint8_t *secret_key) {
    page_ed25519_sign(signature, data, (size_t)size, secret_key);
    if (signature_size) *signature_size = crypto_sign_BYTES;
    return 0;
}

int crypto_sign_verify_detached(const uint8_t *signature, const uint8_t *data,
                                unsigned long long size, const uint8_t *public_key) {
    return page_ed25519_verify(signature, data, (size_t)size, public_key);
}
