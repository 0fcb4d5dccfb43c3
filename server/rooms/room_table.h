/* room_table.h: the main room and those that players have made: making, finding and closing one. */
#pragma once

#include "host/host.h"
#include "host/sharing.h"
#include "rooms/room_code.h"
#include "rooms/rooms_config.h"
#include "sim/rng.h"

typedef struct {
    Host *host; /* NULL for a free place */
    RoomCode code;
    IpKey maker;
    Micros empty_since; /* NEVER while anybody has a seat */
} Room;

/* Start it zeroed, with the hooks and the transport. */
typedef struct {
    RoomsHooks hooks;
    Transport *transport;

    Rng rng;
    Host *main;
    MapCatalog *catalog; /* for the rooms that are made from now on */
    int32_t count;
    int32_t place_end; /* no place from this one on has been used */
    Room places[ROOMS_MAX];
    /* NULL stands for the main room, which has every peer until its hello. */
    Room *room_of[TRANSPORT_MAX_PEERS];
    HostStats of_closed_rooms;
    HostCommons commons;
    DownloadShare download_share;
} RoomTable;

/* Visits the players' rooms. The loop's body may close any of them. */
#define FOR_EACH_ROOM(room, table)                                                                 \
    for (Room * (room) = room_table_from(table, 0); (room);                                        \
         (room) = room_table_from(table, (int32_t)((room) - (table)->places) + 1))

static inline Room *room_table_from(RoomTable *table, int32_t place) {
    for (; place < table->place_end; place++)
        if (table->places[place].host) return &table->places[place];
    return NULL;
}

/* Makes the main room. The table must be freed even if this fails. */
bool room_table_init(RoomTable *table, const HostConfig *config, uint64_t seed, Error *error);
void room_table_free(RoomTable *table);

bool room_table_reconfigure(RoomTable *table, const HostConfig *config, Error *error);

/* There must be fewer than ROOMS_MAX. Returns NULL without memory. */
Room *room_table_make(RoomTable *table, NetAddress maker, bool listed, Micros now);

/* Says goodbye with `sentence` to anybody who is still there. `why` is for the log. */
void room_table_close(RoomTable *table, Room *room, const char *why, const char *sentence);

/* Both return NULL if there is none. */
Room *room_table_find(RoomTable *table, const char *typed_code);
Room *room_table_with_token(RoomTable *table, const uint8_t token[TOKEN_SIZE]);

/* The counters of all the rooms that there have been. */
HostStats room_table_stats(RoomTable *table);
