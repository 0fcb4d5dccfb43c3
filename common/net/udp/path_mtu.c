#include "net/udp/path_mtu.h"

static const size_t SIZES[PATH_MTU_SIZE_COUNT] = {PATH_MTU_MAX, 1088, 928, 736, PATH_MTU_MIN};

/* Probes are also lost by chance: over a third of them, where a fifth of datagrams is lost each
 * way. So the size in use is given up only after many rounds in which smaller probes got through.
 * Trying for a larger size is worth only a few, and a path that stays silent is down. */
enum { ROUNDS_TO_SHRINK = 12, ROUNDS_TO_GROW = 3, MAX_SILENT_ROUNDS = 6 };

#define DOUBT_INTERVAL (3 * SECOND)
#define SHORTEST_ROUND (150 * MILLISECOND)

PathMtu path_mtu_start(Micros now) {
    return (PathMtu){.size = PATH_MTU_MAX, .round_at = now, .search_at = now, .doubt_from = now};
}

void path_mtu_doubt(PathMtu *mtu) {
    mtu->search_at = mtu->doubt_from;
}

static void end_search(PathMtu *mtu, size_t size, Micros now) {
    *mtu = (PathMtu){.size = size,
                     .round_at = now,
                     .search_at = now + PATH_MTU_CHECK_INTERVAL,
                     .doubt_from = now + DOUBT_INTERVAL};
}

size_t path_mtu_probes_due(PathMtu *mtu, Micros now, Micros wait,
                           size_t sizes[PATH_MTU_SIZE_COUNT]) {
    bool is_due = mtu->rounds > 0 ? now >= mtu->round_at : mtu->is_wanted && now >= mtu->search_at;
    if (!is_due) return 0;
    bool may_shrink = mtu->answered < mtu->size;
    bool is_decided =
        may_shrink ? mtu->answered_rounds >= ROUNDS_TO_SHRINK : mtu->rounds >= ROUNDS_TO_GROW;
    if (is_decided || mtu->rounds - mtu->last_answered_round >= MAX_SILENT_ROUNDS) {
        end_search(mtu, is_decided ? mtu->answered : mtu->size, now);
        return 0;
    }
    mtu->round_at = now + (wait > SHORTEST_ROUND ? wait : SHORTEST_ROUND);
    size_t most = mtu->rounds++ == 0 ? 1 : PATH_MTU_SIZE_COUNT;
    size_t count = 0;
    /* Before shrinking, the size that was answered goes along to show that the path is still up. */
    size_t smallest = may_shrink ? mtu->answered : mtu->answered + 1;
    for (; count < most && SIZES[count] >= smallest; count++) sizes[count] = SIZES[count];
    return count;
}

void path_mtu_note_answer(PathMtu *mtu, size_t size, Micros now) {
    if (size < PATH_MTU_MIN || size > PATH_MTU_MAX) return;
    if (size > mtu->size) mtu->size = size;
    if (mtu->rounds == 0) return;
    if (size > mtu->answered) mtu->answered = size;
    mtu->answered_rounds += mtu->last_answered_round < mtu->rounds;
    mtu->last_answered_round = mtu->rounds;
    if (size == PATH_MTU_MAX) end_search(mtu, size, now);
}
