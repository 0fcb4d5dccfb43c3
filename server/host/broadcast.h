/* broadcast.h: the reliable messages that go to every welcomed client, and into the replay. */
#pragma once

#include "host/connection_table.h"
#include "host/live_match.h"
#include "wire/replay.h"

/* Start it zeroed, with the three that it borrows. */
typedef struct {
    const ConnectionTable *connections;
    const LiveMatch *live;
    ReplaySink replays;
    ScoreboardReplica sent; /* the scoreboard as every client has it */
    ReplayWriter replay;
} Broadcast;

/* The message is encoded once for each protocol version that somebody speaks. */
void broadcast_send(Broadcast *broadcast, const Message *message);

/* Sends how the scoreboard has changed since the last call. */
void broadcast_scoreboard(Broadcast *broadcast);

/* Sends the whole scoreboard to a newcomer, who does not get broadcasts yet. */
void broadcast_catch_up(Broadcast *broadcast, Connection *connection);

/* Sends a player's round trip, unless it is much the same as the last one sent. */
void broadcast_ping(Broadcast *broadcast, int32_t slot, Micros round_trip);

/* Makes sure that the first round trip of the slot's next player is sent. */
void broadcast_forget_ping(Broadcast *broadcast, int32_t slot);

/* Adds the newest frame to the replay, and begins the replay if it is the first. The lobby is
 * not recorded. */
void broadcast_record_frame(Broadcast *broadcast);
void broadcast_end_recording(Broadcast *broadcast);
