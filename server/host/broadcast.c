#include "host/broadcast.h"

#include "host/news.h"

#include <assert.h>

enum { PING_NOISE_MS = 8, MAX_PING_MS = 9999 };

void broadcast_send(Broadcast *broadcast, const Message *message) {
    assert(message_is_broadcast(message->type));
    EncodedMessage encoded[PROTOCOL_COUNT];
    bool is_encoded[PROTOCOL_COUNT] = {0};
    FOR_EACH_CONNECTION (connection, broadcast->connections) {
        if (connection->couch == NO_COUCH) continue;
        uint32_t i = connection->protocol - PROTOCOL_MIN;
        if (!is_encoded[i]) message_encode(&encoded[i], message, connection->protocol);
        is_encoded[i] = true;
        connection_put(connection, &encoded[i], !news_can_wait(message->type));
    }
    replay_add_message(&broadcast->replay, message);
}

static void put_to_all(void *broadcast, const Message *message) {
    broadcast_send(broadcast, message);
}

static void put_to_one(void *connection, const Message *message) {
    connection_send(connection, message);
}

void broadcast_scoreboard(Broadcast *broadcast) {
    const LiveMatch *live = broadcast->live;
    scoreboard_sync_send_changes(&broadcast->sent, match_scoreboard(live->match),
                                 live_match_tick(live), (MessageSink){put_to_all, broadcast});
}

void broadcast_catch_up(Broadcast *broadcast, Connection *connection) {
    broadcast_scoreboard(broadcast);
    scoreboard_sync_send_all(&broadcast->sent, (MessageSink){put_to_one, connection});
}

void broadcast_ping(Broadcast *broadcast, int32_t slot, Micros round_trip) {
    int32_t ping_ms = int_clamp((int32_t)(round_trip / MILLISECOND), 1, MAX_PING_MS);
    int32_t sent_ms = broadcast->sent.pings_ms[slot];
    if (sent_ms > 0 && int_abs(ping_ms - sent_ms) <= PING_NOISE_MS + sent_ms / 10) return;
    Message message = {.type = MESSAGE_PING, .slot = slot, .ping_ms = ping_ms};
    scoreboard_sync_apply(&broadcast->sent, &message);
    broadcast_send(broadcast, &message);
}

void broadcast_forget_ping(Broadcast *broadcast, int32_t slot) {
    broadcast->sent.pings_ms[slot] = 0;
}

void broadcast_record_frame(Broadcast *broadcast) {
    const LiveMatch *live = broadcast->live;
    if (match_scoreboard(live->match)->status.in_lobby) return;
    bool is_new_stage = live->history.count == 1;
    if (is_new_stage || !replay_is_recording(&broadcast->replay))
        replay_begin(&broadcast->replay, &live->assets, broadcast->replays);
    replay_add_frame(&broadcast->replay, &history_newest(&live->history)->frame, &broadcast->sent);
}

void broadcast_end_recording(Broadcast *broadcast) {
    replay_end(&broadcast->replay);
}
