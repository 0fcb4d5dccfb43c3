/* ticker.h: the rooms and all else that belongs to the tick's thread. Other threads reach it
 * through tick_calls.h. */
#pragma once

#include "base/recorder/recorder.h"
#include "ops/config/bans.h"
#include "ops/config/known_players.h"
#include "ops/config/roles.h"
#include "ops/support/histogram.h"
#include "ops/support/log.h"
#include "rooms/rooms.h"

#include <stdatomic.h>

enum { TICKER_PENDING_BANS = 32 };

typedef struct {
    /* Set before ticker_open. It owns the bans, and borrows the others. */
    Log *log;
    Recorder *recorder; /* may be NULL */
    BanList bans;
    Roles roles;
    KnownPlayers known;
    int32_t drain_s;

    Rooms *rooms;
    Histogram tick_time, tick_delay;
    uint64_t joins, rooms_made;
    int32_t stops; /* that the admin has asked for, and the main loop has yet to see */
    bool draining;
    bool has_logged_stall; /* in this update */
    Micros opened_at;

    /* What the admin's thread is to save. That thread may read the two atomic ones at any time. */
    Ban pending_bans[TICKER_PENDING_BANS]; /* of moderators */
    atomic_int pending_ban_count;
    atomic_bool has_unsaved_players;
    bool wants_saving; /* the main loop has yet to tell that thread */
} Ticker;

bool ticker_open(Ticker *ticker, const HostConfig *config, Transport *transport, uint64_t seed,
                 Error *error);
void ticker_close(Ticker *ticker);

/* Updates the rooms, and measures that. */
void ticker_update(Ticker *ticker);

/* Sends a line to every room. */
void ticker_say(Ticker *ticker, const char *text);

/* A player in a room that players have made. */
typedef struct {
    char room[ROOM_CODE_SIZE];
    char name[PLAYER_NAME_SIZE];
} RoomPlayer;

/* The server at one moment, for other threads to read at their leisure. */
typedef struct {
    ServerInfo info;
    HostStats stats;
    Histogram tick_time, tick_delay;
    uint64_t joins, rooms_made;
    size_t bans;
    bool draining;
    Micros uptime;
    Micros mean_round_trip, longest_round_trip; /* of the people connected, in all rooms */
    int32_t player_count;
    HostPlayer players[MATCH_SLOTS]; /* of the main room, with bots and spectators */
    int32_t room_player_count;
    RoomPlayer room_players[TRANSPORT_MAX_PEERS]; /* any more than fit are left out */
} Observation;

void ticker_observe(const Ticker *ticker, Observation *observation);

/* Fills `players` with those of one room, with bots and spectators, and returns how many. */
int32_t ticker_list_players(const Host *host, HostPlayer players[MATCH_SLOTS]);
