#include "host/broadcast.h"

#include "base/utf8.h"
#include "host/connection.h"
#include "wire/parts.h"

#define PING_INTERVAL (2 * SECOND)

enum { PING_NOISE_MS = 8, MAX_PING_MS = 9999, MAX_HORIZON_TICKS = 30 };

/* The message is encoded once for each protocol version that somebody speaks. */
static void put_to_all(void *context, const Message *message) {
    Host *host = context;
    EncodedMessage encoded[PROTOCOL_COUNT];
    bool is_encoded[PROTOCOL_COUNT] = {0};
    FOR_EACH_CONNECTION (connection, host) {
        if (!connection->couch) continue;
        uint32_t i = connection->protocol - PROTOCOL_MIN;
        if (!is_encoded[i]) message_encode(&encoded[i], message, connection->protocol);
        is_encoded[i] = true;
        connection_put(host, connection, &encoded[i]);
    }
    replay_add_message(&host->replay, message);
}

static MessageSink everybody(Host *host) {
    return (MessageSink){put_to_all, host};
}

static void tell_scoreboard(Host *host) {
    scoreboard_sync_send_changes(&host->told, match_scoreboard(host->match), host_tick(host),
                                 everybody(host));
}

void broadcast_chat(Host *host, int32_t slot, const char *text) {
    Message message = {.type = MESSAGE_CHAT, .slot = slot};
    utf8_clean(message.text, sizeof message.text, text);
    tell_scoreboard(host); /* so that everybody knows the speaker */
    message_send(everybody(host), &message);
    host_report(host, (HostEvent){.kind = HOST_CHAT, .slot = slot, .text = message.text});
}

void broadcast_ring_out(Host *host, const RingOut *ring_out) {
    message_send(everybody(host), &(Message){.type = MESSAGE_RING_OUT, .ring_out = *ring_out});
    if (ring_out->body >= MATCH_SLOTS) return;
    host->stats.ring_outs++;
    const char *by = ring_out->by_slot == NO_SLOT ? "" : host_card(host, ring_out->by_slot)->name;
    host_report(host, (HostEvent){.kind = HOST_RING_OUT, .slot = ring_out->body, .other_name = by});
}

static void tell_pings(Host *host) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const Couch *couch = host->couch_of[slot];
        if (!couch || !couch->connection || !couch->connection->link.measured) continue;
        Micros round_trip = couch->connection->link.round_trip;
        int32_t ping_ms = int_clamp((int32_t)(round_trip / MILLISECOND), 1, MAX_PING_MS);
        int32_t told_ms = host->told.pings_ms[slot];
        if (told_ms > 0 && int_abs(ping_ms - told_ms) <= PING_NOISE_MS + told_ms / 10) continue;
        Message message = {.type = MESSAGE_PING, .slot = slot, .ping_ms = ping_ms};
        scoreboard_sync_apply(&host->told, &message);
        message_send(everybody(host), &message);
    }
}

static void record_frame(Host *host) {
    if (!replay_is_recording(&host->replay))
        replay_begin(&host->replay, &host->assets, host->hooks.replays);
    replay_add_frame(&host->replay, &history_at(&host->history, 0)->frame, &host->told);
}

void broadcast_end_recording(Host *host) {
    replay_end(&host->replay);
}

void broadcast_frame(Host *host) {
    tell_scoreboard(host);
    if (host->now >= host->next_pings) {
        host->next_pings = host->now + PING_INTERVAL;
        tell_pings(host);
    }
    record_frame(host);
}

typedef struct {
    Host *host;
    Connection *connection;
} Listener;

static void put_to_one(void *context, const Message *message) {
    const Listener *listener = context;
    connection_send(listener->host, listener->connection, message);
}

void broadcast_catch_up(Host *host, Connection *connection) {
    tell_scoreboard(host);
    scoreboard_sync_send_all(&host->told, (MessageSink){put_to_one, &(Listener){host, connection}});
}

/* How far past a snapshot the client will be predicting when it gets it. */
static int32_t horizon_ticks(const Host *host, const Connection *connection) {
    int32_t lead =
        connection->track.has_heard ? tick_diff(connection->track.newest, host_tick(host)) : 0;
    int32_t travel = (int32_t)(connection->link.round_trip / host_tick_length(host));
    return int_clamp(travel + int_max(lead, 0) + 1, 1, MAX_HORIZON_TICKS);
}

static BodySet choose_exact_bodies(const Host *host, const Connection *connection) {
    const int32_t *slots = connection->couch->slots;
    int32_t seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) seats += slots[seat] != NO_SLOT;
    InterestQuery search = {.limit =
                                int_min(INTEREST_MAX, EXACT_MAX_BODIES / int_max(seats, 1) - 1),
                            .horizon_ticks = horizon_ticks(host, connection),
                            .before = &connection->sender.last_exact};
    BodySet exact = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        search.own = slots[seat];
        if (search.own != NO_SLOT) interest_add(&exact, &host->interest, &search);
    }
    return exact;
}

static void send_in_parts(Host *host, PeerId peer, const SnapshotSplit *snapshot) {
    for (int32_t index = 0; index < parts_count(snapshot); index++) {
        uint8_t part[TRANSPORT_MAX_PAYLOAD];
        size_t size = parts_write(snapshot, index, part);
        transport_send(host->transport, peer, CHANNEL_UNRELIABLE, part, size);
    }
}

static void send_snapshot(Host *host, Connection *connection, const Upcoming *upcoming) {
    const InputTrack *track = &connection->track;
    const Frame *frame = &history_at(&host->history, 0)->frame;
    SnapshotContent content = {
        .header = {.has_heard = track->has_heard,
                   .epoch = track->epoch,
                   .newest_input = track->newest,
                   .late_inputs = track->late_count,
                   .has_exact = connection->shares_rules},
        .upcoming = upcoming,
    };
    if (connection->shares_rules) content.exact = choose_exact_bodies(host, connection);

    uint8_t bytes[SNAPSHOT_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), connection->protocol);
    snapshot_send_write(&connection->sender, &stream, &host->history, &content, host->now);
    host->stats.snapshots_sent++;

    SnapshotSplit snapshot = {frame->tick, bytes, stream_size(&stream), TRANSPORT_SAFE_PAYLOAD};
    if (snapshot.size > snapshot.max_payload)
        snapshot.max_payload = transport_peer_info(host->transport, connection->peer).max_payload;
    if (snapshot.size > snapshot.max_payload)
        send_in_parts(host, connection->peer, &snapshot);
    else
        transport_send(host->transport, connection->peer, CHANNEL_UNRELIABLE, bytes, snapshot.size);
}

void broadcast_snapshots(Host *host) {
    const Frame *frame = &history_at(&host->history, 0)->frame;
    interest_index_update(&host->interest, frame, &host->assets.tuning);
    Upcoming upcoming[WORLD_MAX_BODIES];
    FOR_EACH_BODY (body, &frame->present) {
        if (body < MATCH_SLOTS)
            input_buffer_peek(&host->inputs[body], &upcoming[body]);
        else
            upcoming[body].count = 0;
    }
    FOR_EACH_CONNECTION (connection, host) {
        if (connection->state != CONNECTION_PLAYING) continue;
        if (!connection_has_gone_quiet(host, connection)) connection_flush(host, connection);
        send_snapshot(host, connection, upcoming);
    }
}
