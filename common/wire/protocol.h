/* protocol.h: the protocol's versions, limits and reasons. docs/protocol.md describes it. */
#pragma once

/* The versions that this build speaks. A connection keeps the highest that both of its ends do. */
enum { PROTOCOL_MIN = 1, PROTOCOL_MAX = 2, PROTOCOL_COUNT = PROTOCOL_MAX - PROTOCOL_MIN + 1 };

enum { MAX_SEATS = 4, NO_SEAT = -1 };
enum { CHAT_TEXT_SIZE = 160, PASSWORD_SIZE = 128, SENTENCE_SIZE = 256 };

/* Why a server ends or refuses a connection. A sentence always comes with it. Add to the end. */
typedef enum {
    GOODBYE_OTHER,
    GOODBYE_FULL,
    GOODBYE_WRONG_PASSWORD,
    GOODBYE_BANNED,
    GOODBYE_KICKED,
    GOODBYE_VERSION,
    GOODBYE_SHUTDOWN,
    GOODBYE_TOO_MANY_GUESSES,
    GOODBYE_ADDRESS_FULL,
    GOODBYE_REPLACED,
    GOODBYE_MISBEHAVED,
    GOODBYE_NO_ROOMS, /* the server lets nobody make one */
    GOODBYE_NO_SUCH_ROOM,
    GOODBYE_COUNT,
} Goodbye;
