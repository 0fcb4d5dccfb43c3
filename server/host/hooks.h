/* hooks.h: how a host tells its owner what happens, and asks about those who come. */
#pragma once

#include "base/compression.h"
#include "base/replay_sink.h"
#include "game/scoreboard.h"
#include "host/download_share.h"
#include "host/person.h"
#include "wire/protocol.h"

typedef enum {
    HOST_JOINED,
    HOST_LEFT,    /* text: why */
    HOST_DROPPED, /* the seat is kept; text: why */
    HOST_RESUMED,
    HOST_REFUSED,     /* there is no slot; text: the sentence that the client was given */
    HOST_CHAT,        /* text: what was said */
    HOST_RING_OUT,    /* other_name: who is credited, or "" */
    HOST_MATCH_BEGAN, /* text: the map; other_name: the mode */
    HOST_PHASE,       /* text: the phase; name: in a result, the winning player or team, or "" */
    HOST_SLEPT,
    HOST_WOKE,
    HOST_ROOM_MADE,   /* address: of its maker */
    HOST_ROOM_CLOSED, /* text: why */
    HOST_NEW_OWNER,
    HOST_ORDER,      /* the slot gave it; text: what it was; other_name: whom it was about, or "" */
    HOST_VOTE_ENDED, /* there is no slot; text: "passed" or "failed"; other_name: about whom */
    HOST_STALLED,    /* text: how many ticks were given up */
} HostEventKind;

/* Strings are clean UTF-8, never NULL, and valid during the call. */
typedef struct {
    HostEventKind kind;
    int32_t slot; /* or NO_SLOT */
    NetAddress address;
    const char *name, *other_name, *text;
    PlayerId id, other_id;   /* of those two; not set for one without a key */
    const char *map;         /* HOST_PHASE only */
    const PlayerId *ids;     /* likewise; by slot, and meaningless for a bot */
    const char *room;        /* its code, or "" for the main room */
    const Scoreboard *board; /* that room's */
} HostEvent;

/* What a server remembers of a key. */
typedef struct {
    bool is_moderator;
    Micros known_since; /* NEVER for a stranger */
    bool is_banned, is_locked_out;
    char ban_sentence[SENTENCE_SIZE];
} Recognition;

/* Every member may be NULL. The functions must not call back into the host. */
typedef struct {
    void *context;
    void (*on_event)(void *context, const HostEvent *event);
    /* Returns true, with the sentence for the player, to refuse an address. */
    bool (*is_banned)(void *context, IpAddress ip, char sentence[SENTENCE_SIZE]);
    /* Fills in what it knows, also for an id that is not set. It is given a stranger's. */
    void (*recognise)(void *context, PlayerId id, Recognition *recognition);
    /* Keeps a moderator's ban. Returns false if it cannot take one now. */
    bool (*ban)(void *context, const Person *person, bool by_address);
    ReplaySink replays;            /* gets one replay for each match that people attend */
    Deflater deflate;              /* without it, maps are sent uncompressed */
    DownloadShare *download_share; /* the same for all hosts behind one uplink; it outlives them */

    /* A host fills these in on its own copy, for its events. */
    const char *room;
    const Scoreboard *board;
} HostHooks;

/* Passes the event to `on_event`, with "" in place of each NULL string. */
void hooks_report(const HostHooks *hooks, HostEvent event);
