#include "host/input_receive.h"

/* Neighbours are shown a player's inputs before they act. A client that could take them back at
 * will could announce a dash and never make it. */
static const Rate TAKE_BACK_RATE = {.interval = 2 * SECOND, .burst = 4};

/* A client whose clock jumps back starts a new epoch, which takes back the inputs that it sent
 * ahead. Returns false for a packet from an earlier epoch. */
static bool follow_epoch(LiveMatch *live, Connection *connection, const int32_t slots[MAX_SEATS],
                         const InputPacket *packet, Micros now) {
    InputTrack *track = &connection->track;
    unsigned ahead = (unsigned)(packet->epoch - track->epoch) % EPOCH_COUNT;
    if (track->has_heard && ahead >= EPOCH_COUNT / 2) return false;
    if (!track->has_heard || ahead > 0) {
        bool takes_back =
            !track->has_heard || rate_limit_take(&connection->take_backs, TAKE_BACK_RATE, now);
        bool has_jumped = track->has_heard;
        *track = (InputTrack){true, packet->epoch, packet->newest_tick, track->late_count};
        for (int seat = 0; takes_back && seat < MAX_SEATS; seat++) {
            if (slots[seat] == NO_SLOT) continue;
            InputBuffer *buffer = &live->inputs[slots[seat]];
            if (has_jumped)
                input_buffer_rewind(buffer, tick_add(packet->newest_tick, -packet->count));
            else
                input_buffer_take_back(buffer);
        }
    }
    if (tick_diff(packet->newest_tick, track->newest) > 0) track->newest = packet->newest_tick;
    return true;
}

void input_receive(LiveMatch *live, Connection *connection, const int32_t slots[MAX_SEATS],
                   const InputPacket *packet, Micros now) {
    bool from_last_match = !connection->track.has_heard &&
                           tick_diff(packet->snapshot_tick, connection->offer.tick) <= 0;
    if (from_last_match) return;
    connection->deadline = now + SILENCE_LIMIT;
    if (!follow_epoch(live, connection, slots, packet, now)) return;

    Tick first = tick_add(packet->newest_tick, 1 - packet->count);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = slots[seat];
        if (slot == NO_SLOT || !packet->has_seat[seat]) continue;
        for (int32_t i = 0; i < packet->count; i++)
            input_buffer_put(&live->inputs[slot], tick_add(first, i), packet->inputs[seat][i]);
    }
}

void input_receive_count_late(const ConnectionTable *connections, Tick tick, HostStats *stats) {
    FOR_EACH_CONNECTION (connection, connections) {
        if (connection->state != CONNECTION_PLAYING || !connection->track.has_heard) continue;
        stats->inputs++;
        if (tick_diff(connection->track.newest, tick) >= 0) continue;
        connection->track.late_count++;
        stats->late_inputs++;
    }
}
