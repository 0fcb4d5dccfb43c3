/* client_state.h: how far a client has got with its server, and why it gave up. */
#pragma once

#include "wire/protocol.h"

typedef enum {
    CLIENT_CONNECTING,
    CLIENT_CHECKING_KEY, /* nothing is sent until client_trust_server, however long that takes */
    CLIENT_JOINING,
    CLIENT_DOWNLOADING,
    CLIENT_PLAYING,
    CLIENT_RECONNECTING, /* by itself, and only to the same key */
    CLIENT_CLOSED,
} ClientState;

typedef struct {
    Goodbye reason; /* GOODBYE_OTHER unless the server gave one */
    char sentence[SENTENCE_SIZE];
} ClientFailure;
