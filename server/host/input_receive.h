/* input_receive.h: takes a client's input packets into its players' input buffers. */
#pragma once

#include "host/connection_table.h"
#include "host/live_match.h"
#include "host/stats.h"

/* `slots` are those of the connection's seats. */
void input_receive(LiveMatch *live, Connection *connection, const int32_t slots[MAX_SEATS],
                   const InputPacket *packet, Micros now);

/* Counts, for each playing client, whether its input for `tick` came in time. */
void input_receive_count_late(const ConnectionTable *connections, Tick tick, HostStats *stats);
