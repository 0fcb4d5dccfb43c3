#include "net/secure/session.h"

#include "net/bytes.h"

enum { COUNTER_RANGE = 1 << (8 * SESSION_COUNTER_SIZE) };

/* The channels share a key, so each has its own half of the nonces. */
static uint64_t nonce_of(Channel channel, uint64_t counter) {
    return channel == CHANNEL_UNRELIABLE ? counter | (uint64_t)1 << 63 : counter;
}

static size_t counter_size(Channel channel) {
    return channel == CHANNEL_UNRELIABLE ? SESSION_COUNTER_SIZE : 0;
}

size_t session_seal(const Session *session, Channel channel, const uint8_t *plain, size_t size,
                    uint8_t *sealed) {
    uint64_t counter = session->sent[channel];
    noise_seal(&session->keys.sending, nonce_of(channel, counter), plain, size,
               bytes_put(sealed, counter_size(channel), counter));
    return counter_size(channel) + size + NOISE_TAG_SIZE;
}

/* Only the low bits of a counter are sent. This returns the counter that ends in them and is
 * nearest to `expected`. */
static uint64_t widen(uint64_t low_bits, uint64_t expected) {
    uint64_t ahead = expected + (low_bits - expected) % COUNTER_RANGE;
    return ahead - expected >= COUNTER_RANGE / 2 && ahead >= COUNTER_RANGE ? ahead - COUNTER_RANGE
                                                                           : ahead;
}

static uint64_t *seen_word(Session *session, uint64_t counter) {
    return &session->seen[counter % REPLAY_WINDOW / 64];
}

static uint64_t seen_bit(uint64_t counter) {
    return (uint64_t)1 << counter % 64;
}

static bool is_fresh(Session *session, uint64_t counter) {
    uint64_t expected = session->expected[CHANNEL_UNRELIABLE];
    if (counter >= expected) return true;
    return expected - counter <= REPLAY_WINDOW &&
           !(*seen_word(session, counter) & seen_bit(counter));
}

static void mark_seen(Session *session, uint64_t counter) {
    uint64_t expected = session->expected[CHANNEL_UNRELIABLE];
    for (uint64_t skipped = expected; skipped < counter && skipped < expected + REPLAY_WINDOW;
         skipped++)
        *seen_word(session, skipped) &= ~seen_bit(skipped);
    *seen_word(session, counter) |= seen_bit(counter);
}

static size_t reject(Reject *why, Reject reason) {
    *why = reason;
    return 0;
}

size_t session_open(Session *session, Channel channel, const uint8_t *sealed, size_t size,
                    uint8_t *plain, Reject *why) {
    size_t header = counter_size(channel);
    if (size <= header + NOISE_TAG_SIZE) return reject(why, REJECT_MALFORMED);
    uint64_t counter = session->expected[channel];
    if (channel == CHANNEL_UNRELIABLE) {
        counter = widen(bytes_get(sealed, header), counter);
        if (!is_fresh(session, counter)) return reject(why, REJECT_REPLAYED);
    }
    if (!noise_open(&session->keys.receiving, nonce_of(channel, counter), sealed + header,
                    size - header, plain))
        return reject(why, REJECT_FORGED);

    if (channel == CHANNEL_UNRELIABLE) mark_seen(session, counter);
    if (counter >= session->expected[channel]) session->expected[channel] = counter + 1;
    return size - header - NOISE_TAG_SIZE;
}
