/* transport_limits.h: the deadlines and bounds that the real and the simulated transport share. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stddef.h>

/* Each step of connecting (cookie, ENet, Noise) gets this long, so a slow link is not cut short. */
#define CONNECT_TIMEOUT (5 * SECOND)
/* A peer that has acknowledged nothing for this long is dropped. Other traffic does not count, as
 * only an acknowledgement shows that both directions work. */
#define PEER_TIMEOUT (9 * SECOND)
#define PING_INTERVAL SECOND
/* After this long without an acknowledgement, a ping goes every RETRY_INTERVAL. On a slow, lossy
 * link the resends alone would be too few to get one through before PEER_TIMEOUT. */
#define FAST_PING_AFTER (2 * SECOND)
/* How often those pings, cookie requests and handshake messages are repeated. */
#define RETRY_INTERVAL (250 * MILLISECOND)
/* How long a closed connection may go on delivering what was queued. */
#define LINGER_TIME (3 * SECOND)

enum { MAX_QUEUED_BYTES = 128 * 1024, MAX_QUEUED_MESSAGES = 2048 };

/* The limit on a client's rate is a leaky bucket that is measured in time. Each message moves the
 * client's `busy_until` on by its cost, and the client is flooding once that is more than MAX_DEBT
 * ahead of the clock. This allows 500 messages a second, and the burst that arrives after the
 * longest stall that a connection survives. */
#define MESSAGE_COST (2 * MILLISECOND)
#define MAX_DEBT (3 * SECOND)

/* Returns false for a flood. Charge only for authenticated traffic, or a forger could get a client
 * dropped by sending in its name. */
static inline bool rate_charge(Micros *busy_until, Micros cost, Micros now) {
    *busy_until = (*busy_until > now ? *busy_until : now) + cost;
    return *busy_until - now <= MAX_DEBT;
}

/* How long to wait for the acknowledgement of a message that has been sent `attempts` times, on a
 * connection of that `age`. Small messages on a new connection are its handshake, and are resent
 * sooner so that it finishes within CONNECT_TIMEOUT. */
static inline Micros resend_delay(Micros round_trip, int attempts, size_t size, Micros age) {
    Micros delay = round_trip + round_trip / 4 + 50 * MILLISECOND;
    for (int i = 3; i < attempts && delay < SECOND / 2; i++) delay *= 2;
    if (age < CONNECT_TIMEOUT && size <= 256 && delay > RETRY_INTERVAL) return RETRY_INTERVAL;
    return delay;
}
