/* session.h: seals and opens one connection's messages, once the handshake has given it keys. */
#pragma once

#include "net/secure/noise.h"
#include "net/transport.h"

enum {
    SESSION_COUNTER_SIZE = 2,
    SESSION_MAX_OVERHEAD = SESSION_COUNTER_SIZE + NOISE_TAG_SIZE,
    REPLAY_WINDOW = 512, /* an unreliable message this far behind the newest is rejected */
};

/* Start with only `keys` set. */
typedef struct {
    SessionKeys keys;
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT];  /* one past the highest counter that was opened */
    uint64_t seen[REPLAY_WINDOW / 64]; /* a ring of bits, indexed by counter */
} Session;

/* Returns the size of `sealed`. The caller must then add 1 to sent[channel], as a nonce must never
 * be used twice. It may leave that out only if it discards `sealed` without sending it. */
size_t session_seal(const Session *session, Channel channel, const uint8_t *plain, size_t size,
                    uint8_t *sealed);

/* Returns the size of `plain`, or 0 and why. A rejected message changes nothing. */
size_t session_open(Session *session, Channel channel, const uint8_t *sealed, size_t size,
                    uint8_t *plain, Reject *why);
