#include "host/input_receive.h"

/* Neighbours are shown a player's inputs before they act. A client that could take them back at
 * will could announce a dash and never make it. */
static const Rate TAKE_BACK_RATE = {.interval = 2 * SECOND, .burst = 4};

/* A client whose clock jumps back starts a new epoch, which takes back the inputs that it sent
 * ahead. Returns false for a packet from an earlier epoch. */
static bool follow_epoch(LiveMatch *live, Connection *connection, const int32_t slots[MAX_SEATS],
                         const InputPacket *packet, Tick read_before, Micros now) {
    InputTrack *track = &connection->track;
    unsigned ahead = (unsigned)(packet->epoch - track->epoch) % EPOCH_COUNT;
    if (track->has_heard && ahead >= EPOCH_COUNT / 2) return false;
    if (!track->has_heard || ahead > 0) {
        bool takes_back =
            !track->has_heard || rate_limit_take(&connection->take_backs, TAKE_BACK_RATE, now);
        bool has_jumped = track->has_heard;
        *track = (InputTrack){.has_heard = true,
                              .epoch = packet->epoch,
                              .newest = packet->newest_tick,
                              .read_before = read_before,
                              .sequence = packet->sequence,
                              .late_count = track->late_count};
        for (int seat = 0; takes_back && seat < MAX_SEATS; seat++) {
            if (slots[seat] == NO_SLOT) continue;
            InputBuffer *buffer = &live->inputs[slots[seat]];
            if (has_jumped)
                input_buffer_rewind(buffer, tick_add(packet->newest_tick, -packet->count));
            else
                input_buffer_take_back(buffer);
        }
    }
    return true;
}

static void note_arrival(InputTrack *track, const InputPacket *packet, Tick next_tick) {
    int32_t ticks_on = tick_diff(packet->newest_tick, track->newest);
    if (ticks_on < 0) return;
    unsigned packets_on = (unsigned)(packet->sequence - track->sequence) % SEQUENCE_COUNT;
    if (ticks_on > 0) {
        track->newest = packet->newest_tick;
        track->read_before = next_tick;
        track->lost = (uint8_t)(packets_on > 0 ? packets_on - 1 : 0);
    }
    /* One tick may go in two packets, and they may come in either order. */
    if (ticks_on > 0 || packets_on == 1) track->sequence = packet->sequence;
}

/* How many ticks were played before this packet came, with another input than it has for them. */
static int32_t count_wrong_ticks(const LiveMatch *live, const int32_t slots[MAX_SEATS],
                                 const InputPacket *packet) {
    int32_t wrong = 0;
    for (int32_t i = 0; i < packet->count; i++) {
        Tick tick = tick_add(packet->newest_tick, i + 1 - packet->count);
        bool is_wrong = false;
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (slots[seat] == NO_SLOT || !packet->has_seat[seat]) continue;
            const InputBuffer *buffer = &live->inputs[slots[seat]];
            is_wrong |= input_buffer_has_missed(buffer, tick) &&
                        !input_equal(packet->inputs[seat][i], input_buffer_held(buffer));
        }
        wrong += is_wrong;
    }
    return wrong;
}

static void count_late(InputTrack *track, int32_t ticks, HostStats *stats) {
    track->late_count = (uint8_t)(track->late_count + ticks);
    stats->late_inputs += (uint64_t)ticks;
}

void input_receive(LiveMatch *live, Connection *connection, const int32_t slots[MAX_SEATS],
                   const InputPacket *packet, Tick read_before, HostStats *stats, Micros now) {
    bool from_last_match = !connection->track.has_heard &&
                           tick_diff(packet->snapshot_tick, connection->offer.tick) <= 0;
    if (from_last_match) return;
    connection->deadline = now + SILENCE_LIMIT;
    bool counts_late = connection->track.has_heard && inputs_are_sparse(connection->protocol);
    if (!follow_epoch(live, connection, slots, packet, read_before, now)) return;
    note_arrival(&connection->track, packet, read_before);
    if (counts_late) count_late(&connection->track, count_wrong_ticks(live, slots, packet), stats);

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
        /* Silence from a client that skips ticks means "no change", until its input is let go. */
        int32_t allowed = inputs_are_sparse(connection->protocol) ? INPUT_MAX_LATE_TICKS : 0;
        if (tick_diff(tick, connection->track.newest) > allowed)
            count_late(&connection->track, 1, stats);
    }
}
