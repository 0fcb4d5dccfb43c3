/* player_key.h: how a server knows a player again, without an account.
 *
 * A client keeps one secret. From it and a server's key it derives a signing key for that server
 * alone, so two servers cannot tell that they have the same player. It signs the server's key and
 * the connection's handshake, so whoever is shown a proof can use it on no other connection. */
#pragma once

#include "net/transport.h"

enum { PLAYER_ID_SIZE = 12, PLAYER_PROOF_SIZE = 96 };

/* Zeroed, each of these two stands for a player who has no key. */
typedef struct {
    uint8_t bytes[KEY_SIZE];
} PlayerSecret;

typedef struct {
    uint8_t bytes[PLAYER_ID_SIZE]; /* the start of the SHA-256 of the public signing key */
} PlayerId;

/* Returns false if there is no secret, or the connection is not encrypted. */
bool player_proof_make(uint8_t proof[PLAYER_PROOF_SIZE], const PlayerSecret *secret,
                       const PeerInfo *connection);
/* Returns false, and leaves `id` alone, unless the proof was made for this very connection. */
bool player_proof_check(const uint8_t proof[PLAYER_PROOF_SIZE], const PeerInfo *connection,
                        PlayerId *id);

/* One of the many secrets that a program which plays many players derives from its own. */
PlayerSecret player_secret_numbered(const PlayerSecret *secret, uint16_t number);

bool player_id_is_set(PlayerId id);
/* Two players who have no key are not the same. */
bool player_id_is_same(PlayerId a, PlayerId b);

typedef struct {
    char text[2 * PLAYER_ID_SIZE + 1];
} PlayerIdText;

/* Hexadecimal digits, or "" for an id that is not set. */
PlayerIdText player_id_text(PlayerId id);
bool player_id_parse(PlayerId *id, const char *text);
