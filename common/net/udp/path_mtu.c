#include "net/udp/path_mtu.h"

static const size_t SIZES[PATH_MTU_SIZE_COUNT] = {PATH_MTU_MAX, 1088, 928, 736, PATH_MTU_MIN};

/* A size must go unanswered in several rounds before it is given up, as probes are also lost by
 * chance. A search that gets no answer at all goes on for longer. */
enum { ROUNDS_TO_DECIDE = 3, MAX_ROUNDS = 6 };

#define DOUBT_INTERVAL (3 * SECOND)
#define SHORTEST_ROUND (150 * MILLISECOND)

PathMtu path_mtu_start(Micros now) {
    return (PathMtu){.size = PATH_MTU_MAX, .round_at = now, .search_at = now, .doubt_from = now};
}

void path_mtu_doubt(PathMtu *mtu) {
    mtu->search_at = mtu->doubt_from;
}

static void end_search(PathMtu *mtu, Micros now) {
    *mtu = (PathMtu){.size = mtu->answered > 0 ? mtu->answered : mtu->size,
                     .round_at = now,
                     .search_at = now + PATH_MTU_CHECK_INTERVAL,
                     .doubt_from = now + DOUBT_INTERVAL};
}

size_t path_mtu_probes_due(PathMtu *mtu, Micros now, Micros wait,
                           size_t sizes[PATH_MTU_SIZE_COUNT]) {
    bool is_due = mtu->rounds > 0 ? now >= mtu->round_at : mtu->is_wanted && now >= mtu->search_at;
    if (!is_due) return 0;
    if (mtu->rounds >= (mtu->answered > 0 ? ROUNDS_TO_DECIDE : MAX_ROUNDS)) {
        end_search(mtu, now);
        return 0;
    }
    mtu->round_at = now + (wait > SHORTEST_ROUND ? wait : SHORTEST_ROUND);
    size_t most = mtu->rounds++ == 0 ? 1 : PATH_MTU_SIZE_COUNT;
    size_t count = 0;
    for (; count < most && SIZES[count] > mtu->answered; count++) sizes[count] = SIZES[count];
    return count;
}

void path_mtu_note_answer(PathMtu *mtu, size_t size, Micros now) {
    if (size < PATH_MTU_MIN || size > PATH_MTU_MAX) return;
    if (size > mtu->size) mtu->size = size;
    if (mtu->rounds == 0) return;
    if (size > mtu->answered) mtu->answered = size;
    if (size == PATH_MTU_MAX) end_search(mtu, now);
}
