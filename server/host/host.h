/* host.h: one arena served over a transport. The dedicated server and the client's "host a game"
 * both run it. It belongs to one thread, never waits, and reads no clock. */
#pragma once

#include "base/replay_sink.h"
#include "game/bots/bots.h"
#include "maps/stage.h"
#include "net/transport.h"
#include "wire/protocol.h"

enum { HOST_MAX_ROTATION = 64 };

typedef struct {
    char name[SERVER_NAME_SIZE];
    char password[PASSWORD_SIZE]; /* empty for none */
    int32_t max_players, max_spectators;
    int32_t max_per_address; /* connections; loopback is exempt */
    int32_t bots;            /* fill to this many players */
    BotLevel bot_level;
    int32_t snapshot_rate;     /* a snapshot goes out every tick_rate / this ticks, rounded */
    int32_t reconnect_grace_s; /* how long a dropped player's seat is kept */
    MatchRules rules;
    Tuning tuning;
    const Stage *rotation; /* prepared under `tuning`; the host copies them */
    int32_t rotation_size;
    Tick first_tick; /* tests start just below the wrap */
} HostConfig;

typedef enum {
    HOST_JOINED,
    HOST_LEFT,    /* text: why */
    HOST_DROPPED, /* the seat is kept; text: why */
    HOST_RESUMED,
    HOST_REFUSED,     /* no slot; text: the sentence that they were given */
    HOST_CHAT,        /* text: what was said */
    HOST_RING_OUT,    /* other_name: who is credited, or "" */
    HOST_MATCH_BEGAN, /* text: the map; other_name: the mode */
    HOST_PHASE,       /* text: the phase; name: in a result, the winning player or team, or "" */
    HOST_SLEPT,
    HOST_WOKE,
    HOST_STALLED, /* text: how many ticks were given up */
} HostEventKind;

/* Strings are clean UTF-8, never NULL, and valid during the call. */
typedef struct {
    HostEventKind kind;
    int32_t slot; /* or NO_SLOT */
    NetAddress address;
    const char *name, *other_name, *text;
} HostEvent;

/* Every member may be NULL. The functions must not call back into the host. */
typedef struct {
    void *context;
    void (*on_event)(void *context, const HostEvent *event);
    /* Returns true, with the sentence for the player, to refuse an address. */
    bool (*is_banned)(void *context, IpAddress ip, char sentence[SENTENCE_SIZE]);
    ReplaySink replays; /* gets one replay for each match that people attend */
} HostHooks;

typedef struct {
    uint64_t ticks;
    uint64_t late_ticks;          /* ran a whole tick or more after their time */
    uint64_t skipped_ticks;       /* were given up after a stall */
    uint64_t inputs, late_inputs; /* ticks played for a person, and those without its input */
    uint64_t snapshots_sent, snapshots_lost;
    uint64_t ring_outs, matches;
    TransportStats net; /* with the host's own rejections added */
} HostStats;

typedef struct {
    int32_t slot;
    PlayerCard card;
    NetAddress address; /* zero for a bot */
    bool muted;
    Micros round_trip;
    double loss_percent; /* of recent snapshots */
} HostPlayer;

typedef struct Host Host;

/* Everything but the rotation. */
HostConfig host_default_config(void);

/* Borrows the transport. `seed` decides spawns and bots, but no secret. */
Host *host_create(const HostConfig *config, const HostHooks *hooks, Transport *transport,
                  uint64_t seed, Error *error);
void host_destroy(Host *host);

/* Reads the transport, runs the ticks that are due, sends and flushes. Returns the ticks run. */
int32_t host_update(Host *host, Micros now);

/* When host_update is next due; datagrams can wait until then. NEVER means that the host sleeps:
 * update it when a datagram arrives, and after any of the commands below. */
Micros host_next_update(const Host *host);

/* Rules, tuning, snapshot rate and rotation apply from the next match, the rest at once. Nobody is
 * thrown out. On failure nothing has changed. */
bool host_reconfigure(Host *host, const HostConfig *config, Error *error);

/* Ends this match and begins one on a copy of a prepared stage, or with NULL on the same one. */
bool host_restart(Host *host, const Stage *stage, Error *error);

void host_set_paused(Host *host, bool paused);
void host_say(Host *host, const char *text);

/* Both act on all the seats of that player's connection, and fail for a bot or an empty slot. */
bool host_kick(Host *host, int32_t slot, Goodbye reason, const char *sentence);
bool host_set_muted(Host *host, int32_t slot, bool muted);

/* Refuses newcomers from now on, and begins no next match: host_is_drained then tells when the
 * result has been shown or everybody has left. */
void host_drain(Host *host);
bool host_is_drained(const Host *host);

/* Says goodbye to everybody and ends the recording. Keep updating until host_next_update gives
 * NEVER, or for as long as can be spared, so that lost goodbyes are sent again. */
void host_shut_down(Host *host, const char *sentence);

ServerInfo host_info(const Host *host);
HostStats host_stats(const Host *host);

/* Returns false for an empty slot. */
bool host_player(const Host *host, int32_t slot, HostPlayer *player);
const Match *host_match(const Host *host);
