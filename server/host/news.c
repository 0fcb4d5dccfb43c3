#include "host/news.h"

/* From a player to a little past the edge of a wide screen. */
enum { SIGHT_COLUMNS = 28, SIGHT_ROWS = 18 };

bool news_can_wait(MessageType type) {
    return type == MESSAGE_RING_OUT || type == MESSAGE_SCORE || type == MESSAGE_PING;
}

bool news_is_in_sight(const RingOut *ring_out, const LiveMatch *live,
                      const int32_t slots[MAX_SEATS]) {
    const World *world = match_world(live->match);
    Fixed tile = world->tuning.tile_size;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (slots[seat] == NO_SLOT) continue;
        const Body *own = &world->bodies[slots[seat]];
        if (!own->present || slots[seat] == ring_out->by_slot) return true;
        if (int_abs(own->x - ring_out->x) <= SIGHT_COLUMNS * tile &&
            int_abs(own->y - ring_out->y) <= SIGHT_ROWS * tile)
            return true;
    }
    return false;
}

bool news_is_due(const Connection *connection, const LiveMatch *live, int32_t bodies) {
    return connection->has_urgent_message || bodies < NEWS_CROWD ||
           (live->history.count + (uint64_t)connection->peer) % NEWS_PERIOD == 0;
}
