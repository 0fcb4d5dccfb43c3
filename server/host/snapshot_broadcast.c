#include "host/snapshot_broadcast.h"

#include "host/news.h"
#include "wire/parts.h"

enum { MAX_HORIZON_TICKS = 30 };

/* How far past a snapshot the client will be predicting when it gets it. */
static int32_t horizon_ticks(const LiveMatch *live, const Connection *connection) {
    int32_t lead = connection->track.has_heard
                       ? tick_diff(connection->track.newest, connection->track.read_before)
                       : 0;
    int32_t travel = (int32_t)(connection->link.round_trip / live_match_tick_length(live));
    return int_clamp(travel + int_max(lead, 0) + 1, 1, MAX_HORIZON_TICKS);
}

static BodySet choose_exact_bodies(const LiveMatch *live, const InterestIndex *interest,
                                   const Connection *connection, const int32_t slots[MAX_SEATS]) {
    int32_t seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) seats += slots[seat] != NO_SLOT;
    InterestQuery query = {.limit = int_min(INTEREST_MAX, EXACT_MAX_BODIES / int_max(seats, 1) - 1),
                           .horizon_ticks = horizon_ticks(live, connection),
                           .before = &connection->sender.last.exact};
    BodySet exact = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        query.own = slots[seat];
        if (query.own != NO_SLOT) interest_add(&exact, interest, &query);
    }
    return exact;
}

static bool is_playing(const LiveMatch *live, const int32_t slots[MAX_SEATS]) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (slots[seat] != NO_SLOT && live_match_card(live, slots[seat])->role == ROLE_PLAYING)
            return true;
    return false;
}

/* A far look is sent whole, which costs as much as a chain's deltas for all the frames between, so
 * chains are not culled. Nor is a match that is not running, in which bodies leap to new places. */
static BodySet choose_near_bodies(const LiveMatch *live, const InterestIndex *interest,
                                  const SnapshotSender *sender, const int32_t slots[MAX_SEATS],
                                  const SnapshotContent *content) {
    if (sender->in_view.width == 0 || content->is_chained ||
        interest->frame->flow != FLOW_RUNNING || !is_playing(live, slots))
        return interest->frame->present;
    BodySet nearby = content->exact;
    interest_add_in_view(&nearby, interest,
                         &(ViewQuery){sender->in_view, slots, MAX_SEATS, &sender->last.nearby});
    return nearby;
}

static void send_in_parts(const Connection *connection, const SnapshotSplit *snapshot) {
    for (int32_t index = 0; index < parts_count(snapshot); index++) {
        uint8_t part[TRANSPORT_MAX_PAYLOAD];
        size_t size = parts_write(snapshot, index, part);
        transport_send(connection->transport, connection->peer, CHANNEL_UNRELIABLE, part, size);
    }
}

static SnapshotContent choose_content(const LiveMatch *live, const InterestIndex *interest,
                                      const Connection *connection, const int32_t slots[MAX_SEATS],
                                      Micros now) {
    const InputTrack *track = &connection->track;
    const Frame *frame = interest->frame;
    SnapshotContent content = {
        .header = {.has_heard = track->has_heard,
                   .epoch = track->epoch,
                   .newest_input = track->newest,
                   .late_inputs = track->late_count,
                   .input_waited =
                       int_clamp(tick_diff(frame->tick, track->read_before), 0, MAX_WAITED_TICKS),
                   .inputs_lost = track->lost,
                   .has_exact = connection->shares_rules},
        .is_chained = snapshot_send_may_chain(&connection->sender, &connection->link,
                                              connection->protocol, now),
    };
    if (connection->shares_rules)
        content.exact = choose_exact_bodies(live, interest, connection, slots);
    content.nearby = choose_near_bodies(live, interest, &connection->sender, slots, &content);
    return content;
}

static void send_snapshot(Connection *connection, History *history, SnapshotContent *content,
                          Micros now) {
    const Frame *frame = &history_newest(history)->frame;
    uint8_t bytes[SNAPSHOT_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), connection->protocol);
    snapshot_send_write(&connection->sender, &stream, history, content, now);

    SnapshotSplit snapshot = {frame->tick, bytes, stream_size(&stream), TRANSPORT_SAFE_PAYLOAD};
    if (snapshot.size > snapshot.max_payload)
        snapshot.max_payload =
            transport_peer_info(connection->transport, connection->peer).max_payload;
    if (snapshot.size > snapshot.max_payload)
        send_in_parts(connection, &snapshot);
    else
        transport_send(connection->transport, connection->peer, CHANNEL_UNRELIABLE, bytes,
                       snapshot.size);
}

uint32_t snapshot_broadcast(const ConnectionTable *connections, const Seating *seating,
                            LiveMatch *live, InterestIndex *interest, Micros now) {
    const Frame *frame = &history_newest(&live->history)->frame;
    interest_index_update(interest, frame, &live->assets.tuning);
    Upcoming upcoming[WORLD_MAX_BODIES];
    FOR_EACH_BODY (body, &frame->present) {
        if (body < MATCH_SLOTS)
            input_buffer_peek(&live->inputs[body], &upcoming[body]);
        else
            upcoming[body].count = 0;
    }
    uint32_t sent = 0;
    FOR_EACH_CONNECTION (connection, connections) {
        if (connection->state != CONNECTION_PLAYING) continue;
        if (news_is_due(connection, live, interest->count) &&
            !connection_has_gone_quiet(connection, now))
            connection_flush(connection);
        const int32_t *slots = seating->couches[connection->couch].slots;
        SnapshotContent content = choose_content(live, interest, connection, slots, now);
        content.upcoming = upcoming;
        send_snapshot(connection, &live->history, &content, now);
        sent++;
    }
    return sent;
}
