/* state.h: the inside of a Host, shared by the files of this folder and by nobody else. */
#pragma once

#include "host/address_limits.h"
#include "host/host.h"
#include "host/input_buffer.h"
#include "host/interest.h"
#include "host/names.h"
#include "host/rotation.h"
#include "host/snapshot_send.h"
#include "wire/replay.h"

typedef struct Connection Connection;

/* The people at one machine. A couch outlives its connection by the grace time. */
typedef struct {
    bool in_use;
    uint8_t token[TOKEN_SIZE];
    int32_t slots[MAX_SEATS]; /* NO_SLOT for an unused seat */
    Connection *connection;   /* NULL while away */
    NetAddress address;
    Micros away_until;
    bool muted;
    RateLimit chat, requests;
} Couch;

typedef enum {
    CONNECTION_UNUSED,
    CONNECTION_GREETING, /* waiting for the hello */
    CONNECTION_OFFERED,  /* waiting to hear whether the client has the stage */
    CONNECTION_LOADING,
    CONNECTION_PLAYING,
} ConnectionState;

/* How a client's inputs have been arriving in this match. */
typedef struct {
    bool has_heard;
    uint8_t epoch;
    Tick newest;
    uint8_t late_count;
} InputTrack;

struct Connection {
    ConnectionState state;
    PeerId peer;
    NetAddress address;
    Couch *couch;      /* from the welcome on */
    Micros deadline;   /* for the next sign of progress */
    uint32_t protocol; /* PROTOCOL_MAX until the hello */
    bool shares_rules;
    RateLimit messages, take_backs;
    Tick offered_at;
    size_t stage_sent;
    InputTrack track;
    LinkQuality link;
    size_t outbox_size;
    uint8_t outbox[TRANSPORT_SAFE_PAYLOAD];
    SnapshotSender sender;
};

typedef enum { HOST_OPEN, HOST_DRAINING, HOST_CLOSED } Opening;

struct Host {
    HostConfig config; /* without its rotation */
    HostHooks hooks;
    Transport *transport;
    HostStats stats;
    uint64_t instance;
    Opening opening;

    Micros now; /* of the last update */
    bool asleep;
    Micros clock_origin; /* ticks are due at whole multiples of their length after this */
    int64_t ticks_since_origin;

    Rotation rotation;
    MatchAssets assets;
    uint32_t stage_serial;
    Match *match;
    Bots *bots;
    Phase reported_phase;
    InputBuffer inputs[MATCH_SLOTS];

    int32_t ticks_to_frame;
    InterestIndex interest;
    ScoreboardReplica told;
    Micros next_pings;
    ReplayWriter replay;

    AddressTable addresses;
    Names names;
    int32_t couch_count, connection_count;
    int32_t peer_limit; /* no connection from this index on has been used */
    Couch *couch_of[MATCH_SLOTS];
    Couch couches[MATCH_SLOTS];
    Connection connections[TRANSPORT_MAX_PEERS];
    History history;
};

#define FOR_EACH_CONNECTION(connection, host)                                                      \
    for (Connection * (connection) = (host)->connections;                                          \
         (connection) < (host)->connections + (host)->peer_limit; (connection)++)

static inline Tick host_tick(const Host *host) {
    return match_world(host->match)->tick;
}

static inline Micros host_tick_length(const Host *host) {
    return SECOND / host->assets.tuning.tick_rate;
}

static inline const PlayerCard *host_card(const Host *host, int32_t slot) {
    return &match_scoreboard(host->match)->players[slot];
}

/* Tells the hook, with the name and address of the event's slot filled in. */
void host_report(const Host *host, HostEvent event);
