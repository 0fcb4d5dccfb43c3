/* scoreboard_sync.h: the scoreboard as a stream of changes, for clients and for replays. */
#pragma once

#include "wire/message.h"

/* What a listener knows after all the news so far. Zeroed, it knows nothing. */
typedef struct {
    Scoreboard board;
    bool has_status;
    Tick status_tick; /* at which board.status.ticks_left was right */
    Tick clock_end;   /* at which a running clock reaches 0 */
    uint16_t pings_ms[MATCH_SLOTS];
} ScoreboardReplica;

/* Tells `sink` how `board` at `tick` differs from `replica`, and brings `replica` up to date. */
void scoreboard_sync_send_changes(ScoreboardReplica *replica, const Scoreboard *board, Tick tick,
                                  MessageSink sink);

/* Tells a listener who knows nothing all that `replica` holds. */
void scoreboard_sync_send_all(const ScoreboardReplica *replica, MessageSink sink);

/* Ignores messages that are not about the scoreboard. */
void scoreboard_sync_apply(ScoreboardReplica *replica, const Message *message);

int32_t scoreboard_sync_ticks_left(const ScoreboardReplica *replica, Tick tick);
