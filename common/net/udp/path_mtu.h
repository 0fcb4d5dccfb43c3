/* path_mtu.h: finds the largest datagram that reaches a peer.
 *
 * Some tunnels drop large packets without telling anybody, so the only way to know is to send
 * probes of known sizes and see which are answered, as RFC 8899 does. A connection starts at the
 * largest size, and sends no probe until it sends a datagram that a path might drop. That begins a
 * search. Its first round is one probe of the largest size, and nearly always that is all. Later
 * rounds probe every size, and the largest that was answered wins. A path that answers none is down
 * and not narrow, so its size stays as it was. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stddef.h>

/* In bytes of UDP payload. They are what IPv6 and IPv4 promise to carry, less their headers. */
enum { PATH_MTU_MAX = 1232, PATH_MTU_MIN = 548, PATH_MTU_SIZE_COUNT = 5 };

/* Paths change, so a size that is in use is checked again this often. */
#define PATH_MTU_CHECK_INTERVAL (15 * SECOND)

typedef struct {
    size_t size;     /* the largest datagram to send now */
    bool is_wanted;  /* a datagram above PATH_MTU_MIN has been sent since the last search */
    int rounds;      /* of the search under way, or 0 */
    size_t answered; /* the largest probe of that search that was answered, or 0 */
    int answered_rounds, last_answered_round;
    Micros round_at, search_at, doubt_from; /* the earliest time for each */
} PathMtu;

PathMtu path_mtu_start(Micros now);

/* Call it for each datagram that is sent, with its size before it was split to fit. */
static inline void path_mtu_note_sent(PathMtu *mtu, size_t size) {
    mtu->is_wanted |= size > PATH_MTU_MIN || mtu->size == PATH_MTU_MIN;
}

/* Brings the next search forward, because a reliable message is not getting through. */
void path_mtu_doubt(PathMtu *mtu);

/* Writes the sizes of the probes to send now, and returns how many. An answer takes up to `wait`.
 */
size_t path_mtu_probes_due(PathMtu *mtu, Micros now, Micros wait,
                           size_t sizes[PATH_MTU_SIZE_COUNT]);

/* `size` is the peer's word, so it may be anything. */
void path_mtu_note_answer(PathMtu *mtu, size_t size, Micros now);
