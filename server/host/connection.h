/* connection.h: one client's connection: what the host knows of it, and its outgoing messages. */
#pragma once

#include "host/pacer.h"
#include "host/rate_limit.h"
#include "host/snapshot_send.h"
#include "net/player_key.h"
#include "wire/message.h"

/* A client that is playing sends inputs several times a second, so this much silence means that it
 * is gone. */
#define SILENCE_LIMIT (8 * SECOND)

enum { NO_COUCH = -1 };

typedef enum {
    CONNECTION_CLOSED,
    CONNECTION_GREETING, /* waiting for the hello */
    CONNECTION_OFFERED,  /* waiting to hear whether the client has the match assets */
    CONNECTION_LOADING,  /* sending them */
    CONNECTION_REDATING, /* a version 1 client has them, but its offer is too old to play by */
    CONNECTION_PLAYING,
} ConnectionState;

/* How a client's inputs have been arriving in this match. Snapshots report it to the client. */
typedef struct {
    bool has_heard;
    uint8_t epoch;
    Tick newest;
    Tick read_before; /* the tick that was next to be played when `newest` came */
    uint8_t sequence; /* of the newest packet */
    uint8_t lost;     /* how many packets just before the one that brought `newest` had not come */
    uint8_t late_count;
} InputTrack;

/* How far the offered match assets have been sent. */
typedef struct {
    StageAnswer request;
    bool has_begun; /* the rest is set up at the first update after the request */
    bool is_deflated, is_done;
    size_t head_sent, tiles_sent;
} Transfer;

/* What each tick reads comes first, as a full server has none of it in its cache. */
typedef struct Connection {
    struct Connection *next; /* in its table */
    ConnectionState state;
    int32_t couch;   /* an index into the seating from the welcome on, and NO_COUCH before */
    Micros deadline; /* it is dropped unless it shows progress by then */
    InputTrack track;
    PeerId peer;
    uint32_t protocol;       /* PROTOCOL_MAX until the hello */
    bool shares_rules;       /* the client has our RULES_VERSION, so it can predict */
    bool has_urgent_message; /* the outbox holds more than news that can wait */
    size_t outbox_size;
    Transport *transport;
    LinkQuality link;
    SnapshotSender sender;

    NetAddress address;
    PlayerId player_id; /* not set unless the client has proved a key */
    RateLimit messages, take_backs;
    StageOffer offer;    /* the last one made */
    int32_t answers_due; /* to offers; they do not count toward `messages` */
    Transfer transfer;
    Pacer pacer;
    ModerationView shown; /* as it was last sent */
    uint8_t outbox[TRANSPORT_SAFE_PAYLOAD];
} Connection;

void connection_open(Connection *connection, Transport *transport, PeerId peer, Micros now);

/* Messages are gathered into packets, which go out when they are full or flushed. A message whose
 * type is newer than the connection's protocol is not sent. */
void connection_send(Connection *connection, const Message *message);
void connection_put(Connection *connection, const EncodedMessage *message, bool is_urgent);
void connection_flush(Connection *connection);

/* Shows a line from the server in this client's chat. */
void connection_notify(Connection *connection, const char *text);

/* Returns whether a playing client has sent no input for a while. Its messages should then wait for
 * a full packet: the transport would keep each small one, and resend it until the timeout. */
bool connection_has_gone_quiet(const Connection *connection, Micros now);

/* Each of these ends the connection, and leaves its couch to the caller. The first is for a peer
 * that the transport has already lost. */
void connection_forget(Connection *connection);
void connection_close(Connection *connection);
void connection_say_goodbye(Connection *connection, Goodbye reason, const char *sentence);
