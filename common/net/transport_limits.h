/* transport_limits.h: the deadlines and bounds that the real and the simulated transport share. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stddef.h>

/* For each step of connecting, so that a slow link gets as long as it needs. */
#define CONNECT_TIMEOUT (5 * SECOND)
/* Only an acknowledgement counts as life: it shows that both directions work. */
#define PEER_TIMEOUT (9 * SECOND)
#define PING_INTERVAL SECOND
/* After this long without one, pings go briskly: resends alone are too few on a slow link. */
#define FAST_PING_AFTER (2 * SECOND)
#define RETRY_INTERVAL (250 * MILLISECOND)
/* How long a closed connection may go on delivering what was queued. */
#define LINGER_TIME (3 * SECOND)

enum { MAX_QUEUED_BYTES = 128 * 1024, MAX_QUEUED_MESSAGES = 2048 };

/* The rate limit: all that a client sends costs time, and it may be this far in debt. That allows
 * 500 messages a second, and all that piles up in the longest stall that a connection survives. */
#define MESSAGE_COST (2 * MILLISECOND)
#define MAX_DEBT (3 * SECOND)

/* Returns false for a flood. Charge only for what nobody else could have sent in a client's name.
 */
static inline bool rate_charge(Micros *busy_until, Micros cost, Micros now) {
    *busy_until = (*busy_until > now ? *busy_until : now) + cost;
    return *busy_until - now <= MAX_DEBT;
}

/* How long to wait for the acknowledgement of a message that has been sent `attempts` times. The
 * small messages of a young connection are its handshake, which cannot afford to wait. */
static inline Micros resend_delay(Micros round_trip, int attempts, size_t size, Micros age) {
    Micros delay = round_trip + round_trip / 4 + 50 * MILLISECOND;
    for (int i = 3; i < attempts && delay < SECOND / 2; i++) delay *= 2;
    if (age < CONNECT_TIMEOUT && size <= 256 && delay > RETRY_INTERVAL) return RETRY_INTERVAL;
    return delay;
}
