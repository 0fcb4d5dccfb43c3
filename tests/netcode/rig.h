/* rig.h: the real host and real clients in one process, on a virtual clock and a simulated link.
 *
 * The same seed gives the same run. It aborts when it cannot be set up, so that benchmarks and
 * fuzzers can use it as well as tests. */
#pragma once

#include "net/secure/identity.h"
#include "net/simulated/simulated.h"
#include "netcode/client_room.h"
#include "rooms/rooms.h"
#include "swarm/behaviour.h"
#include "swarm/tally.h"

enum { RIG_MAX_GUESTS = MATCH_SLOTS + 8, RIG_MAX_MAPS = 4 };

typedef struct Rig Rig;
typedef struct Guest Guest;
typedef struct Audit Audit;

/* Runs for each frame that a guest draws. It may set the guest's inputs. */
typedef void (*FrameWatcher)(Rig *rig, Guest *guest, const Scene *scene);

typedef enum { GUEST_IS_SCRIPTED, GUEST_WANDERS, GUEST_FIGHTS } GuestKind;

typedef struct {
    ClientConfig client;
    GuestKind kind;
    LinkFaults link;         /* each way */
    IpAddress ip;            /* IP_ANY takes one that nobody else has */
    double clock_drift;      /* 0.005 runs half a percent fast */
    Micros frame_length;     /* 0 draws whenever an input is due, as the swarm does */
    bool has_network_thread; /* also updates between frames, as the desktop game does */
    bool distrusts_keys;     /* stays in CLIENT_CHECKING_KEY */
    FrameWatcher watcher;    /* may be NULL */
} GuestConfig;

struct Guest {
    GuestConfig config;
    Transport *link, *transport; /* the second wraps the first if the rig is encrypted */
    Client *client;              /* NULL once it has left */
    Behaviour behaviour;
    Micros next_frame, next_picture, frozen_until;
    const Scene *scene; /* NULL until it is in the game */
    int32_t cue_counts[CUE_COUNT], own_cue_counts[CUE_COUNT];
    char last_chat[CHAT_TEXT_SIZE];
};

typedef struct {
    HostConfig host; /* but for its rotation */
    HostHooks hooks;
    const char *maps[RIG_MAX_MAPS]; /* ids of built-in maps, or the text of native ones */
    bool encrypted;
    uint64_t seed;
} RigConfig;

struct Rig {
    RigConfig config;
    SimulatedNetwork *network;
    Micros now, host_due, host_frozen_until;
    Transport *server_link, *server; /* the second wraps the first if the rig is encrypted */
    Rooms *rooms; /* NULL unless the config has max_rooms; `host` is then the main room */
    Host *host;
    Identity identity;
    Rng rng;
    int32_t guest_count;
    uint32_t addresses_given;
    Guest guests[RIG_MAX_GUESTS];
    bool wakes_every_tick;               /* also for a tick that `host` would hold back */
    void (*after_host_update)(Rig *rig); /* may be NULL */
    Audit *audit;
    void *context; /* for the watchers */
};

extern const NetAddress RIG_SERVER;

/* One endless brawl on the ring, with no warm-up and no bots. */
RigConfig rig_default_config(void);
GuestConfig guest_default_config(void);

/* `round_trip_ms` is split between the two directions; jitter and loss are each way. */
LinkFaults link_of(int32_t round_trip_ms, int32_t jitter_ms, double loss_percent);

Rig *rig_create(const RigConfig *config);
void rig_destroy(Rig *rig);

/* Aborts unless `condition` holds, and says how to get there again. */
void rig_insist(const Rig *rig, bool condition, const char *failure);

/* Replaces the host by a fresh one at the same address, as a restart of the program does. */
void rig_restart_host(Rig *rig);

/* The rotation stays that of the rig's maps. */
void rig_reconfigure(Rig *rig, const HostConfig *changed);

/* Gives a prepared stage that the caller frees. */
Stage rig_load_map(const char *map, const Tuning *tuning);

/* Starts to connect, in the place of a guest that has been removed if there is one. */
Guest *rig_add_guest(Rig *rig, const GuestConfig *config);

/* Adds a guest, and runs until it is in the game or has been refused. */
Guest *rig_join(Rig *rig, const GuestConfig *config);

/* The first says goodbye, and the second vanishes without a word. */
void guest_leave(Guest *guest);
void guest_remove(Guest *guest);

/* A transport that has connected to the host, for a test that speaks the protocol by hand. */
Transport *rig_connect_by_hand(Rig *rig, PeerId *peer);

void rig_run(Rig *rig, Micros duration);

/* Returns whether the guest came to `state` within `limit`. */
bool rig_run_until(Rig *rig, const Guest *guest, ClientState state, Micros limit);

void guest_set_link(Guest *guest, LinkFaults link);

static inline int32_t guest_slot(const Guest *guest) {
    return guest->scene->own_slots[0];
}

static inline const World *rig_world(const Rig *rig) {
    return match_world(host_match(rig->host));
}

static inline const Scoreboard *rig_board(const Rig *rig) {
    return match_scoreboard(host_match(rig->host));
}

/* Runs for `duration`, and gives all the guests' figures over just that time. */
Figures rig_measure(Rig *rig, Micros duration);
