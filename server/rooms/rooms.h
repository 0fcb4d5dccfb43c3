/* rooms.h: one server: its main room, and up to `max_rooms` more that players make.
 *
 * Each room is a Host. They share the transport, the limits on each address and one wake-up for
 * each tick, and nothing else. Like a host, this belongs to one thread, never waits, and reads no
 * clock. Each function does for the whole server what its namesake in host.h does for one room. */
#pragma once

#include "host/host.h"
#include "rooms/rooms_config.h"

typedef struct Rooms Rooms;

/* How many connections the transport needs for a full server. It may have fewer. */
int32_t rooms_most_connections(const HostConfig *config);

/* `config` is the main room's, and has the limits on the others. */
Rooms *rooms_create(const HostConfig *config, const RoomsHooks *hooks, Transport *transport,
                    uint64_t seed, Error *error);
void rooms_destroy(Rooms *rooms);

/* Returns the most ticks that any room ran. */
int32_t rooms_update(Rooms *rooms, Micros now);
Micros rooms_next_update(Rooms *rooms);
/* Whether host_holds_tick is true of any room. */
bool rooms_hold_tick(Rooms *rooms);

/* The players' rooms keep their settings, tuning and maps. Those made afterwards get the new ones.
 */
bool rooms_reconfigure(Rooms *rooms, const HostConfig *config, Error *error);

/* See HostCommons.mapped_address. Zeroed, there is none. */
void rooms_set_mapped_address(Rooms *rooms, const PublicAddress *address);

/* From then on each room closes as soon as it is drained. */
void rooms_drain(Rooms *rooms);
bool rooms_are_drained(Rooms *rooms);
void rooms_shut_down(Rooms *rooms, const char *sentence);

/* The main room's name, map, mode and phase, with the people and the seats of all the rooms. */
ServerInfo rooms_info(Rooms *rooms);
HostStats rooms_stats(Rooms *rooms);

/* Hosts are borrowed until the next update. Only this module may update or destroy them. */
Host *rooms_main(const Rooms *rooms);

/* Takes a code as it was typed, and "" for the main room. Returns NULL if there is no such room. */
Host *rooms_find(Rooms *rooms, const char *code);

/* Fills `hosts` with the main room and then the others, and returns how many there are. */
int32_t rooms_all(Rooms *rooms, Host *hosts[1 + ROOMS_MAX]);
