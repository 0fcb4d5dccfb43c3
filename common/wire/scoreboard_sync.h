/* scoreboard_sync.h: the scoreboard as a stream of changes, for clients and for replays. */
#pragma once

#include "wire/message.h"

/* A receiver's copy of the scoreboard, built from the messages so far. The sender keeps one too,
 * to know what has changed. Start it zeroed. */
typedef struct {
    Scoreboard board;
    bool has_status;
    Tick status_tick; /* the tick at which board.status.ticks_left was right */
    Tick clock_end;   /* the tick at which a running clock reaches 0 */
    uint16_t pings_ms[MATCH_SLOTS];
} ScoreboardReplica;

/* Sends `sink` how `board` at `tick` differs from `replica`, and brings `replica` up to date. */
void scoreboard_sync_send_changes(ScoreboardReplica *replica, const Scoreboard *board, Tick tick,
                                  MessageSink sink);

/* Sends all that `replica` holds, for a receiver that starts from an empty one. */
void scoreboard_sync_send_all(const ScoreboardReplica *replica, MessageSink sink);

/* Ignores messages that are not about the scoreboard. */
void scoreboard_sync_apply(ScoreboardReplica *replica, const Message *message);

/* No message is sent while a clock merely runs, so the receiver works out where it stands. */
int32_t scoreboard_sync_ticks_left(const ScoreboardReplica *replica, Tick tick);
