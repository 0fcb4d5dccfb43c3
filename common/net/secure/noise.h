/* noise.h: Noise_NX_25519_ChaChaPoly_SHA256, after revision 34 of the Noise Protocol Framework.
 *
 *   -> e
 *   <- e, ee, s, es
 *
 * We send empty handshake payloads, and authenticate but ignore any that we receive. */
#pragma once

#include "net/secure/identity.h"

#include <stddef.h>

enum {
    NOISE_TAG_SIZE = 16,
    NOISE_REQUEST_SIZE = KEY_SIZE,
    NOISE_RESPONSE_SIZE = KEY_SIZE + (KEY_SIZE + NOISE_TAG_SIZE) + NOISE_TAG_SIZE,
    NOISE_MAX_MESSAGE_SIZE = 1200,
};

typedef struct {
    uint8_t bytes[KEY_SIZE];
} CipherKey;

typedef struct {
    CipherKey sending, receiving;
    HandshakeHash handshake;
} SessionKeys;

typedef struct {
    uint8_t chaining_key[KEY_SIZE], hash[KEY_SIZE];
    CipherKey key;
    uint64_t nonce;
    uint8_t ephemeral[KEY_SIZE]; /* the client's key: secret on the client, public on the server */
} Handshake;

/* The four steps of a handshake, in order. `ephemeral` must be a new key each time. A step that
 * returns false leaves the handshake unusable, and the last step of each side wipes it. Reading the
 * request needs no key exchange, so a server can do that at once and answer later. */
void noise_write_request(Handshake *handshake, const char *prologue, const Identity *ephemeral,
                         uint8_t request[NOISE_REQUEST_SIZE]);
bool noise_read_request(Handshake *handshake, const char *prologue, const uint8_t *request,
                        size_t size);
bool noise_write_response(Handshake *handshake, const Identity *ephemeral, const Identity *server,
                          uint8_t response[NOISE_RESPONSE_SIZE], SessionKeys *keys);
bool noise_read_response(Handshake *handshake, const uint8_t *response, size_t size,
                         PublicKey *server, SessionKeys *keys);

/* Transport messages. `sealed` is NOISE_TAG_SIZE longer than `plain`; `size` is the input's. */
void noise_seal(const CipherKey *key, uint64_t nonce, const uint8_t *plain, size_t size,
                uint8_t *sealed);
bool noise_open(const CipherKey *key, uint64_t nonce, const uint8_t *sealed, size_t size,
                uint8_t *plain);
