#include "net/player_key.h"

#include "net/crypto.h"

#include <string.h>

_Static_assert(PLAYER_PROOF_SIZE == crypto_sign_PUBLICKEYBYTES + crypto_sign_BYTES,
               "a proof is a public key and a signature");

/* These labels are part of the protocol. A change to the first would give everybody a new id. */
#define KEY_LABEL "Ringout player key 1"
#define PROOF_LABEL "Ringout player proof 1"

typedef struct {
    char label[sizeof KEY_LABEL];
    PublicKey server;
} KeyInput;

typedef struct {
    char label[sizeof PROOF_LABEL];
    PublicKey server;
    HandshakeHash handshake;
} Statement;

_Static_assert(sizeof(KeyInput) == sizeof KEY_LABEL + KEY_SIZE &&
                   sizeof(Statement) == sizeof PROOF_LABEL + KEY_SIZE + KEY_SIZE,
               "neither has padding");

static bool is_zero(const uint8_t *bytes, size_t size) {
    uint8_t any = 0;
    for (size_t i = 0; i < size; i++) any |= bytes[i];
    return any == 0;
}

bool player_proof_make(uint8_t proof[PLAYER_PROOF_SIZE], const PlayerSecret *secret,
                       const PeerInfo *connection) {
    if (is_zero(secret->bytes, KEY_SIZE) || is_zero(connection->handshake.bytes, KEY_SIZE))
        return false;
    crypto_start();
    KeyInput input = {KEY_LABEL, connection->key};
    Statement statement = {PROOF_LABEL, connection->key, connection->handshake};
    uint8_t seed[crypto_sign_SEEDBYTES], signing_key[crypto_sign_SECRETKEYBYTES];
    crypto_auth_hmacsha256(seed, (const uint8_t *)&input, sizeof input, secret->bytes);
    crypto_sign_seed_keypair(proof, signing_key, seed);
    crypto_sign_detached(proof + crypto_sign_PUBLICKEYBYTES, NULL, (const uint8_t *)&statement,
                         sizeof statement, signing_key);
    sodium_memzero(seed, sizeof seed);
    sodium_memzero(signing_key, sizeof signing_key);
    return true;
}

bool player_proof_check(const uint8_t proof[PLAYER_PROOF_SIZE], const PeerInfo *connection,
                        PlayerId *id) {
    if (is_zero(connection->handshake.bytes, KEY_SIZE)) return false;
    crypto_start();
    Statement statement = {PROOF_LABEL, connection->key, connection->handshake};
    if (crypto_sign_verify_detached(proof + crypto_sign_PUBLICKEYBYTES, (const uint8_t *)&statement,
                                    sizeof statement, proof) != 0)
        return false;
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, proof, crypto_sign_PUBLICKEYBYTES);
    memcpy(id->bytes, hash, PLAYER_ID_SIZE);
    return true;
}

PlayerSecret player_secret_numbered(const PlayerSecret *secret, uint16_t number) {
    crypto_start();
    const uint8_t input[] = {(uint8_t)(number >> 8), (uint8_t)number};
    PlayerSecret derived;
    crypto_auth_hmacsha256(derived.bytes, input, sizeof input, secret->bytes);
    return derived;
}

bool player_id_is_set(PlayerId id) {
    return !is_zero(id.bytes, PLAYER_ID_SIZE);
}

bool player_id_is_same(PlayerId a, PlayerId b) {
    return memcmp(&a, &b, sizeof a) == 0 && player_id_is_set(a);
}

PlayerIdText player_id_text(PlayerId id) {
    PlayerIdText text = {""};
    if (player_id_is_set(id)) sodium_bin2hex(text.text, sizeof text.text, id.bytes, sizeof id);
    return text;
}

bool player_id_parse(PlayerId *id, const char *text) {
    PlayerId parsed;
    size_t length = strlen(text);
    if (length != 2 * sizeof parsed ||
        sodium_hex2bin(parsed.bytes, sizeof parsed, text, length, NULL, NULL, NULL) != 0 ||
        !player_id_is_set(parsed))
        return false;
    *id = parsed;
    return true;
}
