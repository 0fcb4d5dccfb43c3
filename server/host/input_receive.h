/* input_receive.h: takes a client's input packets into its players' input buffers. */
#pragma once

#include "host/connection_table.h"
#include "host/live_match.h"
#include "host/stats.h"

/* `slots` are those of the connection's seats. `read_before` is the first tick that the packet
 * came in time for. */
void input_receive(LiveMatch *live, Connection *connection, const int32_t slots[MAX_SEATS],
                   const InputPacket *packet, Tick read_before, HostStats *stats, Micros now);

/* Counts, for each playing client, whether `tick` must be played without its input. Of a client
 * that skips ticks, that mostly shows only when a change comes late, and input_receive counts it.
 */
void input_receive_count_late(const ConnectionTable *connections, Tick tick, HostStats *stats);
