/* pairing.h: when two ticks may share one wake-up.
 *
 * A small server spends much of its time waking up and warming its caches. Nobody can see a tick
 * that sends no snapshot, so such a tick is held back, and played just before the next one.
 *
 * Clients must not notice. They set their clocks by how early their inputs were read, so each
 * packet is dated as if the host had woken for the held tick too, which takes a transport that
 * knows when packets arrived. */
#pragma once

#include "host/connection_table.h"
#include "host/live_match.h"

/* Start it zeroed. */
typedef struct {
    bool holds_tick; /* the next tick waits for the one after it */
    Micros barred_until;
    Micros counted_at;
    uint64_t datagrams; /* that the transport had received by then */
} Pairing;

/* Call it at the end of each update. */
void pairing_decide(Pairing *pairing, const ConnectionTable *connections, const LiveMatch *live,
                    Micros now);

/* When a host that wakes for every tick would have read a packet. */
typedef struct {
    Micros time;
    Tick next_tick; /* the one that it would have played next */
} Reading;

/* Call it for each event. `next_tick` is the next to be played, and was due at `tick_due` unless it
 * is held. */
Reading pairing_date(Pairing *pairing, const TransportEvent *event, Tick next_tick, Micros tick_due,
                     Micros now);
