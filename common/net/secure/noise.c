/* The static functions are the specification's functions of the same names (its section 5). */
#include "net/secure/noise.h"

#include "net/crypto.h"

#include <string.h>

static const char PROTOCOL_NAME[] = "Noise_NX_25519_ChaChaPoly_SHA256";

enum { HASH_SIZE = crypto_hash_sha256_BYTES };
_Static_assert(sizeof PROTOCOL_NAME - 1 == HASH_SIZE, "the name is the first hash, unpadded");

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce encode_nonce(uint64_t counter) {
    Nonce nonce = {{0}};
    for (int i = 0; i < 8; i++) nonce.bytes[4 + i] = (uint8_t)(counter >> 8 * i);
    return nonce;
}

/* `hash` is the associated data, or NULL for none. */
static void encrypt_with_ad(const CipherKey *key, uint64_t nonce, const uint8_t *hash,
                            const uint8_t *plain, size_t size, uint8_t *sealed) {
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, hash, hash ? HASH_SIZE : 0,
                                              NULL, encode_nonce(nonce).bytes, key->bytes);
}

static bool decrypt_with_ad(const CipherKey *key, uint64_t nonce, const uint8_t *hash,
                            const uint8_t *sealed, size_t size, uint8_t *plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, hash,
                                                     hash ? HASH_SIZE : 0,
                                                     encode_nonce(nonce).bytes, key->bytes) == 0;
}

/* HKDF with two outputs. `first` may be the same buffer as `chaining_key`. */
static void hkdf(const uint8_t *chaining_key, const uint8_t *material, size_t size, uint8_t *first,
                 uint8_t *second) {
    uint8_t key[HASH_SIZE];
    uint8_t block[HASH_SIZE + 1];
    crypto_auth_hmacsha256(key, material, size, chaining_key);
    crypto_auth_hmacsha256(block, (const uint8_t[]){1}, 1, key);
    memcpy(first, block, HASH_SIZE);
    block[HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static void mix_hash(Handshake *handshake, const uint8_t *data, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, handshake->hash, HASH_SIZE);
    crypto_hash_sha256_update(&state, data, size);
    crypto_hash_sha256_final(&state, handshake->hash);
}

/* MixKey(DH(...)). Fails on a public key of low order, which would make the secret known. */
static bool mix_key(Handshake *handshake, const uint8_t *secret_key, const uint8_t *public_key) {
    uint8_t shared[KEY_SIZE];
    if (crypto_scalarmult(shared, secret_key, public_key) != 0) return false;
    hkdf(handshake->chaining_key, shared, sizeof shared, handshake->chaining_key,
         handshake->key.bytes);
    handshake->nonce = 0;
    sodium_memzero(shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(Handshake *handshake, const uint8_t *plain, size_t size,
                             uint8_t *sealed) {
    encrypt_with_ad(&handshake->key, handshake->nonce++, handshake->hash, plain, size, sealed);
    mix_hash(handshake, sealed, size + NOISE_TAG_SIZE);
}

static bool decrypt_and_hash(Handshake *handshake, const uint8_t *sealed, size_t size,
                             uint8_t *plain) {
    if (!decrypt_with_ad(&handshake->key, handshake->nonce++, handshake->hash, sealed, size, plain))
        return false;
    mix_hash(handshake, sealed, size);
    return true;
}

static void split(const Handshake *handshake, CipherKey *from_client, CipherKey *from_server) {
    hkdf(handshake->chaining_key, (const uint8_t *)"", 0, from_client->bytes, from_server->bytes);
}

/* The specification's Initialize, followed by the request. No key exists yet, so the writer and the
 * reader of the request do the same: they only hash it. */
static void start_with_request(Handshake *handshake, const char *prologue, const uint8_t *request,
                               size_t size) {
    crypto_start();
    *handshake = (Handshake){0};
    memcpy(handshake->hash, PROTOCOL_NAME, HASH_SIZE);
    memcpy(handshake->chaining_key, PROTOCOL_NAME, HASH_SIZE);
    mix_hash(handshake, (const uint8_t *)prologue, strlen(prologue));
    mix_hash(handshake, request, KEY_SIZE);
    mix_hash(handshake, request + KEY_SIZE, size - KEY_SIZE);
}

void noise_write_request(Handshake *handshake, const char *prologue, const Identity *ephemeral,
                         uint8_t request[NOISE_REQUEST_SIZE]) {
    memcpy(request, ephemeral->public_key.bytes, KEY_SIZE);
    start_with_request(handshake, prologue, request, NOISE_REQUEST_SIZE);
    memcpy(handshake->ephemeral, ephemeral->secret_key, KEY_SIZE);
}

bool noise_read_request(Handshake *handshake, const char *prologue, const uint8_t *request,
                        size_t size) {
    if (size < NOISE_REQUEST_SIZE) return false;
    start_with_request(handshake, prologue, request, size);
    memcpy(handshake->ephemeral, request, KEY_SIZE);
    return true;
}

enum { STATIC_KEY_AT = KEY_SIZE, PAYLOAD_AT = STATIC_KEY_AT + KEY_SIZE + NOISE_TAG_SIZE };

static bool write_response(Handshake *handshake, const Identity *ephemeral, const Identity *server,
                           uint8_t *response) {
    memcpy(response, ephemeral->public_key.bytes, KEY_SIZE);
    mix_hash(handshake, response, KEY_SIZE);
    if (!mix_key(handshake, ephemeral->secret_key, handshake->ephemeral)) return false;
    encrypt_and_hash(handshake, server->public_key.bytes, KEY_SIZE, response + STATIC_KEY_AT);
    if (!mix_key(handshake, server->secret_key, handshake->ephemeral)) return false;
    encrypt_and_hash(handshake, (const uint8_t *)"", 0, response + PAYLOAD_AT);
    return true;
}

bool noise_write_response(Handshake *handshake, const Identity *ephemeral, const Identity *server,
                          uint8_t response[NOISE_RESPONSE_SIZE], SessionKeys *keys) {
    bool ok = write_response(handshake, ephemeral, server, response);
    if (ok) {
        split(handshake, &keys->receiving, &keys->sending);
        memcpy(keys->handshake.bytes, handshake->hash, HASH_SIZE);
    }
    sodium_memzero(handshake, sizeof *handshake);
    return ok;
}

static bool read_response(Handshake *handshake, const uint8_t *response, size_t size,
                          PublicKey *server) {
    if (size < NOISE_RESPONSE_SIZE || size > NOISE_MAX_MESSAGE_SIZE) return false;
    uint8_t payload[NOISE_MAX_MESSAGE_SIZE];
    mix_hash(handshake, response, KEY_SIZE);
    return mix_key(handshake, handshake->ephemeral, response) &&
           decrypt_and_hash(handshake, response + STATIC_KEY_AT, KEY_SIZE + NOISE_TAG_SIZE,
                            server->bytes) &&
           mix_key(handshake, handshake->ephemeral, server->bytes) &&
           decrypt_and_hash(handshake, response + PAYLOAD_AT, size - PAYLOAD_AT, payload);
}

bool noise_read_response(Handshake *handshake, const uint8_t *response, size_t size,
                         PublicKey *server, SessionKeys *keys) {
    PublicKey claimed;
    bool ok = read_response(handshake, response, size, &claimed);
    if (ok) {
        *server = claimed;
        split(handshake, &keys->sending, &keys->receiving);
        memcpy(keys->handshake.bytes, handshake->hash, HASH_SIZE);
    }
    sodium_memzero(handshake, sizeof *handshake);
    return ok;
}

void noise_seal(const CipherKey *key, uint64_t nonce, const uint8_t *plain, size_t size,
                uint8_t *sealed) {
    encrypt_with_ad(key, nonce, NULL, plain, size, sealed);
}

bool noise_open(const CipherKey *key, uint64_t nonce, const uint8_t *sealed, size_t size,
                uint8_t *plain) {
    return decrypt_with_ad(key, nonce, NULL, sealed, size, plain);
}
