/* seating.h: who holds which slot of the match. People take seats, keep them through a dropped
 * connection and give them up, and bots fill the places that are left. */
#pragma once

#include "host/broadcast.h"
#include "host/commons.h"
#include "host/hooks.h"
#include "host/names.h"
#include "host/wins.h"

/* The people at one machine. A couch outlives its connection by the grace time. */
typedef struct {
    bool in_use;
    uint8_t token[TOKEN_SIZE];
    int32_t slots[MAX_SEATS]; /* NO_SLOT for an unused seat */
    Connection *connection;   /* NULL while it is away */
    NetAddress address;
    Micros away_until;
    uint64_t arrival;  /* a later couch has a higher number, from 1 */
    uint32_t protocol; /* of its last connection */
    PlayerId id;
    Micros known_since; /* see Person */
    bool is_owner, is_moderator, has_seen_motd;
    RateLimit chat, requests, orders;
    RateLimit outfits, emotes[MAX_SEATS];
    uint32_t last_line_number; /* of its chat, so that a line that is sent again is shown once */
} Couch;

enum { ROOM_SANCTIONS = 32 };

/* Start it zeroed, with the five that it borrows and the array for its kicks. */
typedef struct {
    const HostConfig *config;
    const HostHooks *hooks;
    LiveMatch *live;
    Broadcast *broadcast;
    HostCommons *commons;
    int32_t couch_count;
    int32_t couch_end; /* no couch from this one on has been used */
    uint64_t arrivals;
    Couch *couch_of[MATCH_SLOTS]; /* by slot; NULL for a bot or an empty slot */
    Couch couches[MATCH_SLOTS];
    Names names;
    PastWins past_wins;
    PlayerId ids[MATCH_SLOTS]; /* of each slot's last person, for the result */
    Sanctions kicks;           /* from this room alone */
    Sanction kick_array[ROOM_SANCTIONS];
} Seating;

/* Visits the couches that are in use. The loop's body may dismiss any of them. */
#define FOR_EACH_COUCH(couch, seating)                                                             \
    for (Couch * (couch) = seating_couch_from(seating, 0); (couch);                                \
         (couch) = seating_couch_from(seating, (int32_t)((couch) - (seating)->couches) + 1))

static inline Couch *seating_couch_from(Seating *seating, int32_t index) {
    for (; index < seating->couch_end; index++)
        if (seating->couches[index].in_use) return &seating->couches[index];
    return NULL;
}

/* The slot of the couch's first seat, which stands for it, or NO_SLOT. */
int32_t couch_first_slot(const Couch *couch);

typedef struct {
    int32_t players, bots, spectators;
} Headcount;

Headcount seating_headcount(const Seating *seating);
bool seating_has_room(const Seating *seating, int32_t seats, bool as_spectators);

/* Returns NULL for a connection that has not been welcomed. */
static inline Couch *seating_couch_of(Seating *seating, const Connection *connection) {
    return connection->couch == NO_COUCH ? NULL : &seating->couches[connection->couch];
}

/* Returns NULL if no couch has the token. */
Couch *seating_with_token(Seating *seating, const uint8_t token[TOKEN_SIZE]);

/* Counts the couches at an address. Those that are away count too, or one address could fill the
 * server by dropping out again and again. */
int32_t seating_couches_at(Seating *seating, IpKey key);

/* The same in all the server's rooms. */
int32_t seating_couches_on_server_at(Seating *seating, IpKey key);

/* `slot` is one of the couch's, and gives the name; or it is NO_SLOT. */
Person seating_person(const Seating *seating, const Couch *couch, int32_t slot);
bool seating_is_muted(const Seating *seating, const Couch *couch, Micros now);

/* A hosted game runs on the machine of the first to join it, and would end without them. */
static inline bool seating_runs_the_game(const Seating *seating, const Couch *couch) {
    return seating->config->has_lobby && seating->config->code[0] == '\0' && couch->arrival == 1;
}

/* Makes a couch with no seats yet. There must be room for one. */
Couch *seating_create(Seating *seating, const uint8_t token[TOKEN_SIZE]);

/* Gives the couch this connection, and ends any that it had. */
void seating_attach(Seating *seating, Couch *couch, Connection *connection);

/* Each of these three sends the client one MESSAGE_SEAT, with the slot that the seat then has. A
 * seat for which there is no room gets none. */
void seating_tell_seat(const Couch *couch, int32_t seat);
bool seating_add_seat(Seating *seating, Couch *couch, int32_t seat, const char *name,
                      bool spectate);
void seating_remove_seat(Seating *seating, Couch *couch, int32_t seat, const char *why);

/* Both are for a couch whose connection has just ended. The first keeps its seats for the grace
 * time, and the second gives them up at once. */
void seating_go_away(Seating *seating, Couch *couch, const char *why, Micros now);
void seating_leave(Seating *seating, Couch *couch, const char *why);

/* Says goodbye to the couch, if it is connected, and gives up its seats. */
void seating_dismiss(Seating *seating, Couch *couch, Goodbye reason, const char *sentence);
void seating_dismiss_all(Seating *seating, Goodbye reason, const char *sentence);

void seating_expire_absentees(Seating *seating, Micros now);
void seating_fill_with_bots(Seating *seating);

/* Returns false if people have all the players' places. */
bool seating_set_spectating(Seating *seating, int32_t slot, bool spectating);

/* In a room with a lobby, tells everybody "NAME `what`" about a slot. */
void seating_announce(const Seating *seating, int32_t slot, const char *what);

/* Reports an event about `event.slot`, with that player's name, id and address filled in. */
void seating_report(const Seating *seating, HostEvent event);

/* Reports what a couch has ordered. `about` may be NULL. */
void seating_report_order(const Seating *seating, const Couch *couch, const char *what,
                          const Person *about);
