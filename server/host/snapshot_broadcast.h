/* snapshot_broadcast.h: sends the newest frame to every playing client, with the exact bodies
 * that are of interest to each. */
#pragma once

#include "host/interest.h"
#include "host/seating.h"

/* `interest` is kept from one call to the next. Returns how many snapshots were sent. */
uint32_t snapshot_broadcast(const ConnectionTable *connections, const Seating *seating,
                            LiveMatch *live, InterestIndex *interest, Micros now);
