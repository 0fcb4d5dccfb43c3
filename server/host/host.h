/* host.h: one room, served over a transport. The dedicated server and the client's "host a game"
 * both run it. It belongs to one thread, never waits, and reads no clock. */
#pragma once

#include "host/config.h"
#include "host/hooks.h"
#include "host/stats.h"

typedef struct {
    int32_t slot;
    PlayerCard card;
    NetAddress address; /* zero for a bot */
    Person person;      /* likewise */
    bool muted;
    Micros round_trip;
    double loss_percent; /* of recent snapshots */
} HostPlayer;

typedef struct Host Host;

/* Borrows the transport. `seed` decides spawns and bots, but no secret. */
Host *host_create(const HostConfig *config, const HostHooks *hooks, Transport *transport,
                  uint64_t seed, Error *error);
void host_destroy(Host *host);

/* Reads the transport, runs the ticks that are due, sends and flushes. Returns the ticks run. */
int32_t host_update(Host *host, Micros now);

/* When host_update is next due; datagrams can wait until then. NEVER means that the host sleeps:
 * update it when a datagram arrives, and after any of the commands below. */
Micros host_next_update(const Host *host);

/* Whether that update is for two ticks, as the first sends nothing (pairing.h). */
bool host_holds_tick(const Host *host);

/* Rules, tuning, snapshot rate and rotation apply from the next match, the rest at once. Nobody is
 * thrown out. On failure nothing has changed. */
bool host_reconfigure(Host *host, const HostConfig *config, Error *error);

/* What is in force, with an owner's changes. Its rotation is the host's own, and is valid until the
 * next update or change. */
HostConfig host_config(const Host *host);

/* Ends this match and begins one on a copy of a prepared stage, or with NULL on the same one. */
bool host_restart(Host *host, const Stage *stage, Error *error);

void host_set_paused(Host *host, bool paused);
void host_say(Host *host, const char *text);

/* Acts on all the seats of that player's connection, and fails for a bot or an empty slot. */
bool host_kick(Host *host, int32_t slot, Goodbye reason, const char *sentence);

/* These act on a person, who need not be here any more, for the whole server. sanctions.h tells
 * whom else they hit. A kick for no time only disconnects, and a mute until `now` lifts the mute.
 */
void host_kick_person(Host *host, const Person *person, Micros duration, const char *sentence,
                      Micros now);
void host_mute_person(Host *host, const Person *person, Micros until, Micros now);
void host_lift_kicks(Host *host, const Person *person, Micros now);
/* Those who have lately left any room of the server. */
const Departures *host_departures(const Host *host);
/* For those in this room who have the key. The hooks tell it of those who come later. */
void host_set_moderator(Host *host, PlayerId id, bool is_moderator);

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
