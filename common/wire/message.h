/* message.h: what goes over the reliable channel, and into replays.
 *
 * Each message is a length, a type and its fields, coded for the protocol version of its
 * connection. A later version may add types, and fields at the end of a message. A writer leaves
 * out what is newer than the connection, and a reader skips what it does not know. */
#pragma once

#include "game/scoreboard.h"
#include "wire/moderation.h"
#include "wire/protocol.h"
#include "wire/room.h"
#include "wire/stream.h"

typedef enum {
    TO_SERVER,
    TO_CLIENT,    /* about that client's own connection */
    TO_EVERYBODY, /* a broadcast about the match, which replays hold too */
} MessageDirection;

/* A row gives a type's name, its number, the protocol version that added it, its direction, and
 * its codec in message.c. The numbers 96 to 127 belong to the records of the replay format. */
#define MESSAGE_TYPES(X)                                                                           \
    X(MESSAGE_HELLO, 1, 1, TO_SERVER, code_hello)                                                  \
    X(MESSAGE_LEAVE, 2, 1, TO_SERVER, code_nothing)                                                \
    X(MESSAGE_STAGE_WANTED, 3, 1, TO_SERVER, code_stage_wanted)                                    \
    X(MESSAGE_STAGE_READY, 4, 1, TO_SERVER, code_stage_serial)                                     \
    X(MESSAGE_ADD_SEAT, 5, 1, TO_SERVER, code_add_seat)                                            \
    X(MESSAGE_REMOVE_SEAT, 6, 1, TO_SERVER, code_remove_seat)                                      \
    X(MESSAGE_SAY, 7, 1, TO_SERVER, code_say)                                                      \
    X(MESSAGE_VOTE, 8, 1, TO_SERVER, code_vote)                                                    \
    X(MESSAGE_SPECTATE, 9, 1, TO_SERVER, code_spectate)                                            \
    X(MESSAGE_CHOOSE_TEAM, 10, 1, TO_SERVER, code_choose_team)                                     \
    X(MESSAGE_READY, 13, 2, TO_SERVER, code_ready)                                                 \
    X(MESSAGE_CHANGE_ROOM, 14, 2, TO_SERVER, code_change_room)                                     \
    X(MESSAGE_ORDER, 15, 2, TO_SERVER, code_order)                                                 \
    X(MESSAGE_PROOF, 22, 2, TO_SERVER, code_proof)                                                 \
    X(MESSAGE_MODERATE, 23, 2, TO_SERVER, code_moderate)                                           \
    X(MESSAGE_WEAR, 28, 2, TO_SERVER, code_wear)                                                   \
    X(MESSAGE_EMOTE, 29, 2, TO_SERVER, code_emote)                                                 \
    X(MESSAGE_WELCOME, 32, 1, TO_CLIENT, code_welcome)                                             \
    X(MESSAGE_GOODBYE, 33, 1, TO_CLIENT, code_goodbye)                                             \
    X(MESSAGE_SEAT, 34, 1, TO_CLIENT, code_seat_answer)                                            \
    X(MESSAGE_STAGE_OFFER, 35, 1, TO_CLIENT, code_offer)                                           \
    X(MESSAGE_STAGE_PIECE, 36, 1, TO_CLIENT, code_piece)                                           \
    X(MESSAGE_STAGE_DEFLATED, 37, 2, TO_CLIENT, code_deflated_piece)                               \
    X(MESSAGE_SAID, 38, 2, TO_CLIENT, code_said)                                                   \
    X(MESSAGE_ROOM, 39, 2, TO_CLIENT, code_room)                                                   \
    X(MESSAGE_ROOM_MAP, 40, 2, TO_CLIENT, code_room_map)                                           \
    X(MESSAGE_ROOM_SETTINGS, 41, 2, TO_CLIENT, code_room_settings)                                 \
    X(MESSAGE_ROOM_ENTRY, 42, 2, TO_CLIENT, code_room_entry)                                       \
    X(MESSAGE_ROOM_TOTALS, 43, 2, TO_CLIENT, code_room_totals)                                     \
    X(MESSAGE_MODERATION, 48, 2, TO_CLIENT, code_moderation)                                       \
    X(MESSAGE_STATUS, 64, 1, TO_EVERYBODY, code_status)                                            \
    X(MESSAGE_CARD, 65, 1, TO_EVERYBODY, code_card)                                                \
    X(MESSAGE_SCORE, 66, 1, TO_EVERYBODY, code_score_change)                                       \
    X(MESSAGE_PING, 67, 1, TO_EVERYBODY, code_ping)                                                \
    X(MESSAGE_RING_OUT, 68, 1, TO_EVERYBODY, code_ring_out)                                        \
    X(MESSAGE_CHAT, 69, 1, TO_EVERYBODY, code_chat)                                                \
    X(MESSAGE_EMOTED, 84, 2, TO_EVERYBODY, code_emoted)

#define MESSAGE_ENUMERATOR(name, number, since, direction, codec) name = (number),
typedef enum { MESSAGE_TYPES(MESSAGE_ENUMERATOR) } MessageType;
#undef MESSAGE_ENUMERATOR

enum { TOKEN_SIZE = 16, STAGE_HASH_SIZE = 32, STAGE_PIECE_SIZE = 496 };

/* The most that match assets can take, as a tile never needs more than a byte. */
enum { STAGE_MAX_BYTES = TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE + 64 * 1024 };

/* A framed message always fits one packet of the smallest size that a connection can have. */
enum { MESSAGE_MAX_BYTES = 512 };

typedef struct {
    uint32_t protocol_min, protocol_max, rules_version;
    uint8_t token[TOKEN_SIZE]; /* the client's secret: the same one gets its seats back */
    char password[PASSWORD_SIZE];
    bool spectate;
    bool has_seat[MAX_SEATS];
    char names[MAX_SEATS][PLAYER_NAME_SIZE];
    RoomRequest room;
} Hello;

typedef struct {
    uint32_t protocol, rules_version;
    int32_t grace_s;
    char server_name[64];
} Welcome;

typedef struct {
    uint32_t serial;
    Tick tick; /* the server's tick at the offer; the snapshots of this match come after it */
    int32_t size;
    uint8_t hash[STAGE_HASH_SIZE];
    /* The tiles are all that follows the head. Version 1 has no head, so they are the whole. */
    int32_t head_size;
    uint8_t tiles_hash[STAGE_HASH_SIZE];
    bool same_match; /* the match goes on, and only its stage changes */
} StageOffer;

/* A client's answer to an offer. MESSAGE_STAGE_READY has only the serial. */
typedef struct {
    uint32_t serial;
    bool can_inflate;
    int32_t held; /* how many bytes of the tiles it has from earlier downloads */
    bool held_is_deflated;
} StageAnswer;

typedef struct {
    MessageType type;
    int32_t seat;         /* whom a client's request, or MESSAGE_SEAT, is about */
    int32_t slot;         /* whom a broadcast, or MESSAGE_SEAT, is about; NO_SLOT for nobody */
    uint32_t line_number; /* of MESSAGE_SAY and MESSAGE_SAID; 0 for none */
    union {
        Hello hello;
        Welcome welcome;
        struct {
            Goodbye reason;
            char sentence[SENTENCE_SIZE];
        } goodbye;
        StageOffer offer;
        StageAnswer answer;
        struct {
            const uint8_t *bytes; /* borrowed */
            size_t size;
            int32_t percent; /* how far a deflated piece brings the tiles; 100 only for the last */
        } piece;
        char name[PLAYER_NAME_SIZE];
        char text[CHAT_TEXT_SIZE];
        int32_t choice;
        bool spectating;
        Outfit outfit; /* a wish, so without a pattern */
        Emote emote;
        Team team;
        struct {
            Tick tick; /* the tick at which ticks_left was right */
            MatchStatus status;
        } match;
        PlayerCard card; /* MESSAGE_SCORE has only its score, ring_outs and falls */
        int32_t ping_ms;
        RingOut ring_out; /* its place is rounded to whole pixels */
        bool ready;
        RoomOrder order;
        RoomInfo room;
        struct {
            int32_t number;
            RoomMap map;
        } room_map;
        struct {
            RoomSettings settings; /* MESSAGE_CHANGE_ROOM has only this */
            bool may_manage;       /* the server takes this client's changes and orders */
            bool is_answer;        /* to this client's MESSAGE_CHANGE_ROOM */
        } setup;
        RoomEntry room_entry;
        RoomTotals room_totals;
        uint8_t proof[PROOF_SIZE]; /* see net/player_key.h */
        ModerationRequest moderate;
        ModerationView moderation;
    };
} Message;

typedef struct {
    size_t size;
    uint8_t bytes[MESSAGE_MAX_BYTES];
} EncodedMessage;

/* Where messages go: to one client, to all, or to a recording. It encodes them as it needs. */
typedef struct {
    void (*put)(void *context, const Message *message);
    void *context;
} MessageSink;

static inline void message_send(MessageSink sink, const Message *message) {
    sink.put(sink.context, message);
}

MessageDirection message_direction(MessageType type);

static inline bool message_is_broadcast(MessageType type) {
    return message_direction(type) == TO_EVERYBODY;
}

/* Returns false, and gives no bytes, if the type is newer than `protocol`. Until the welcome has
 * settled the version, both ends use PROTOCOL_MAX: a hello and a welcome each name their own. */
bool message_encode(EncodedMessage *encoded, const Message *message, uint32_t protocol);

/* A type that is newer than the protocol version is unknown. */
typedef enum { MESSAGE_READ, MESSAGE_UNKNOWN, MESSAGE_MALFORMED } MessageResult;

/* Reads one message without its length. All of its text but a password has been cleaned. */
MessageResult message_decode(Message *message, const uint8_t *bytes, size_t size,
                             uint32_t protocol);

/* Reads the next of a packet's messages, and returns false when none is left. `protocol` may
 * change from one call to the next, as a welcome shares its packet with what follows it. */
bool message_next(Stream *packet, uint32_t protocol, Message *message, MessageResult *result);
