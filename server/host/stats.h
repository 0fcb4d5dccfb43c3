/* stats.h: a host's counters, which only ever rise. */
#pragma once

#include "net/transport.h"

typedef struct {
    uint64_t ticks;
    uint64_t late_ticks;          /* ran a whole tick or more after their time */
    uint64_t skipped_ticks;       /* were given up after a stall */
    uint64_t inputs, late_inputs; /* ticks played for a client, and those whose input was missing */
    uint64_t snapshots_sent, snapshots_lost;
    uint64_t ring_outs, matches;
    TransportStats net; /* with the host's own rejections added */
} HostStats;
