/* message.h: what goes over the reliable channel, and into replays.
 *
 * Each message is a length, a type and its fields. A reader skips types that it does not know and
 * bytes after the fields that it knows, which is how the protocol grows. */
#pragma once

#include "game/scoreboard.h"
#include "wire/protocol.h"
#include "wire/stream.h"

typedef enum {
    /* From the client. */
    MESSAGE_HELLO = 1,
    MESSAGE_LEAVE = 2,
    MESSAGE_STAGE_WANTED = 3,
    MESSAGE_STAGE_READY = 4,
    MESSAGE_ADD_SEAT = 5,
    MESSAGE_REMOVE_SEAT = 6,
    MESSAGE_SAY = 7,
    MESSAGE_VOTE = 8,
    MESSAGE_SPECTATE = 9,
    MESSAGE_CHOOSE_TEAM = 10,
    /* From the server, about the connection. */
    MESSAGE_WELCOME = 32,
    MESSAGE_GOODBYE = 33,
    MESSAGE_SEAT = 34,
    MESSAGE_STAGE_OFFER = 35,
    MESSAGE_STAGE_PIECE = 36,
    /* From the server, about the match: the news. Replays hold these too. */
    MESSAGE_STATUS = 64,
    MESSAGE_CARD = 65,
    MESSAGE_SCORE = 66,
    MESSAGE_PING = 67,
    MESSAGE_RING_OUT = 68,
    MESSAGE_CHAT = 69,
    /* 96 to 127 are the replay format's own records. */
} MessageType;

enum { TOKEN_SIZE = 16, STAGE_HASH_SIZE = 32, STAGE_PIECE_SIZE = 496 };

/* A framed message always fits one packet of the smallest size that a connection can have. */
enum { MESSAGE_MAX_BYTES = 512 };

typedef struct {
    uint32_t protocol_min, protocol_max, rules_version;
    uint8_t token[TOKEN_SIZE]; /* the client's secret: the same one gets its seats back */
    char password[PASSWORD_SIZE];
    bool spectate;
    bool has_seat[MAX_SEATS];
    char names[MAX_SEATS][PLAYER_NAME_SIZE];
} Hello;

typedef struct {
    uint32_t protocol, rules_version;
    int32_t grace_s;
    char server_name[64];
} Welcome;

typedef struct {
    uint32_t serial;
    Tick tick; /* the server's at the time: this stage's snapshots come after it */
    int32_t size;
    uint8_t hash[STAGE_HASH_SIZE];
} StageOffer;

typedef struct {
    MessageType type;
    int32_t seat; /* whom a client's request, or MESSAGE_SEAT, is about */
    int32_t slot; /* whom the news, or MESSAGE_SEAT, is about; NO_SLOT for nobody */
    union {
        Hello hello;
        Welcome welcome;
        struct {
            Goodbye reason;
            char sentence[SENTENCE_SIZE];
        } goodbye;
        StageOffer offer;
        uint32_t stage_serial;
        struct {
            const uint8_t *bytes; /* borrowed */
            size_t size;
        } piece;
        char name[PLAYER_NAME_SIZE];
        char text[CHAT_TEXT_SIZE];
        int32_t choice;
        bool spectating;
        Team team;
        struct {
            Tick tick; /* at which ticks_left was right */
            MatchStatus status;
        } match;
        PlayerCard card; /* MESSAGE_SCORE has only its score, ring_outs and falls */
        int32_t ping_ms;
        RingOut ring_out; /* its place is rounded to whole pixels */
    };
} Message;

typedef struct {
    size_t size;
    uint8_t bytes[MESSAGE_MAX_BYTES];
} EncodedMessage;

/* Where messages go: to one client, to all, or to a recording. */
typedef struct {
    void (*put)(void *context, const EncodedMessage *message);
    void *context;
} MessageSink;

void message_encode(EncodedMessage *encoded, const Message *message);
void message_send(MessageSink sink, const Message *message);

typedef enum { MESSAGE_READ, MESSAGE_UNKNOWN, MESSAGE_MALFORMED } MessageResult;

/* Reads one message without its length. Its text comes out clean, passwords apart. */
MessageResult message_decode(Message *message, const uint8_t *bytes, size_t size);

/* Reads the next of a packet's messages. Returns false when none is left. */
bool message_next(Stream *packet, Message *message, MessageResult *result);
