#include "host/receive.h"

#include "host/admission.h"
#include "host/broadcast.h"
#include "host/connection.h"
#include "host/seating.h"

/* Past the first a client is dropped; past the others it is asked to slow down. */
static const Rate MESSAGE_RATE = {.interval = SECOND / 20, .burst = 100};
static const Rate REQUEST_RATE = {.interval = SECOND / 2, .burst = 12};
static const Rate CHAT_RATE = {.interval = 2 * SECOND, .burst = 4};

/* Neighbours are shown inputs before they act, so taking them back at will would be a feint. */
static const Rate TAKE_BACK_RATE = {.interval = 2 * SECOND, .burst = 4};

static void count_malformed(Host *host) {
    host->stats.net.rejected[REJECT_MALFORMED]++;
}

/* Returns false for a packet from before the client last took its inputs back. */
static bool follow_epoch(Host *host, Connection *connection, const InputPacket *packet) {
    InputTrack *track = &connection->track;
    unsigned ahead = (unsigned)(packet->epoch - track->epoch) % EPOCH_COUNT;
    if (track->has_heard && ahead >= EPOCH_COUNT / 2) return false;
    if (!track->has_heard || ahead > 0) {
        bool takes_back = !track->has_heard ||
                          rate_limit_take(&connection->take_backs, TAKE_BACK_RATE, host->now);
        *track = (InputTrack){true, packet->epoch, packet->newest_tick, track->late_count};
        for (int seat = 0; takes_back && seat < MAX_SEATS; seat++)
            if (connection->couch->slots[seat] != NO_SLOT)
                input_buffer_take_back(&host->inputs[connection->couch->slots[seat]]);
    }
    if (tick_diff(packet->newest_tick, track->newest) > 0) track->newest = packet->newest_tick;
    return true;
}

static void receive_inputs(Host *host, Connection *connection, const TransportEvent *event) {
    if (connection->state != CONNECTION_PLAYING || event->data[0] != PACKET_INPUTS) return;
    InputPacket packet = {0};
    Stream stream = stream_versioned(stream_reader(event->data, event->size), connection->protocol);
    input_packet_code(&stream, &packet, host_tick(host));
    if (stream.failed) {
        count_malformed(host);
        return;
    }
    host->stats.snapshots_lost +=
        snapshot_send_acknowledge(&connection->sender, &connection->link, &host->history, &packet,
                                  host_tick_length(host), host->now);
    bool from_last_match = !connection->track.has_heard &&
                           tick_diff(packet.snapshot_tick, connection->offered_at) <= 0;
    if (from_last_match) return;
    connection->deadline = host->now + SILENCE_LIMIT;
    if (!follow_epoch(host, connection, &packet)) return;

    Tick first = tick_add(packet.newest_tick, 1 - packet.count);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = connection->couch->slots[seat];
        if (slot == NO_SLOT || !packet.has_seat[seat]) continue;
        for (int32_t i = 0; i < packet.count; i++)
            input_buffer_put(&host->inputs[slot], tick_add(first, i), packet.inputs[seat][i]);
    }
}

static void receive_stage_answer(Host *host, Connection *connection, const Message *message) {
    if (message->stage_serial != host->stage_serial || connection->state == CONNECTION_PLAYING)
        return;
    if (message->type == MESSAGE_STAGE_WANTED) {
        connection->state = CONNECTION_LOADING;
        return;
    }
    connection->state = CONNECTION_PLAYING;
    connection->deadline = host->now + SILENCE_LIMIT;
}

static void say(Host *host, Connection *connection, int32_t slot, const char *text) {
    if (*text == '\0') return;
    if (connection->couch->muted)
        connection_notify(host, connection, "You are muted on this server.");
    else if (!rate_limit_take(&connection->couch->chat, CHAT_RATE, host->now))
        connection_notify(host, connection, "You are chatting too fast: that line was not sent.");
    else
        broadcast_chat(host, slot, text);
}

static void remove_seat(Host *host, Couch *couch, int32_t seat) {
    bool has_another = false;
    for (int32_t other = 0; other < MAX_SEATS; other++)
        has_another |= other != seat && couch->slots[other] != NO_SLOT;
    if (has_another)
        seating_remove_seat(host, couch, seat, "left");
    else
        seating_tell_seat(host, couch, seat);
}

static void add_seat(Host *host, Connection *connection, const Message *message) {
    Couch *couch = connection->couch;
    if (!rate_limit_take(&couch->requests, REQUEST_RATE, host->now)) {
        seating_tell_seat(host, couch, message->seat);
        connection_notify(host, connection, "Wait a moment before adding a player.");
    } else if (!seating_add_seat(host, couch, message->seat, message->name, false)) {
        connection_notify(host, connection, "The server is full: no other player can join.");
    }
}

static void receive_seat_request(Host *host, Connection *connection, const Message *message) {
    Couch *couch = connection->couch;
    int32_t slot = couch->slots[message->seat];
    if (slot == NO_SLOT) return;
    if (message->type == MESSAGE_SAY) {
        say(host, connection, slot, message->text);
    } else if (!rate_limit_take(&couch->requests, REQUEST_RATE, host->now)) {
        connection_notify(host, connection, "Wait a moment before changing that again.");
    } else if (message->type == MESSAGE_VOTE) {
        match_vote(host->match, slot, message->choice);
    } else if (message->type == MESSAGE_SPECTATE) {
        if (!seating_set_spectating(host, slot, message->spectating))
            connection_notify(host, connection, "The match is full.");
    } else if (!match_choose_team(host->match, slot, message->team)) {
        connection_notify(host, connection, "You cannot join that team now.");
    }
}

static void receive_message(Host *host, Connection *connection, const Message *message) {
    Couch *couch = connection->couch;
    if (!couch) {
        if (message->type == MESSAGE_HELLO)
            admission_greet(host, connection, &message->hello);
        else
            count_malformed(host);
        return;
    }
    switch (message->type) {
    case MESSAGE_LEAVE:
        connection_close(host, connection);
        seating_leave(host, couch, "left");
        break;
    case MESSAGE_STAGE_WANTED:
    case MESSAGE_STAGE_READY: receive_stage_answer(host, connection, message); break;
    case MESSAGE_ADD_SEAT: add_seat(host, connection, message); break;
    case MESSAGE_REMOVE_SEAT: remove_seat(host, couch, message->seat); break;
    case MESSAGE_SAY:
    case MESSAGE_VOTE:
    case MESSAGE_SPECTATE:
    case MESSAGE_CHOOSE_TEAM: receive_seat_request(host, connection, message); break;
    default: count_malformed(host);
    }
}

static void drop_flooder(Host *host, Connection *connection) {
    static const char SENTENCE[] = "Your game sent too many messages.";
    host->stats.net.rejected[REJECT_RATE_LIMITED]++;
    if (connection->couch)
        seating_dismiss(host, connection->couch, GOODBYE_MISBEHAVED, SENTENCE);
    else
        connection_say_goodbye(host, connection, GOODBYE_MISBEHAVED, SENTENCE);
}

static void receive_messages(Host *host, Connection *connection, const TransportEvent *event) {
    Stream packet = stream_reader(event->data, event->size);
    Message message;
    MessageResult result;
    while (connection->state != CONNECTION_UNUSED &&
           message_next(&packet, connection->protocol, &message, &result)) {
        if (!rate_limit_take(&connection->messages, MESSAGE_RATE, host->now))
            drop_flooder(host, connection);
        else if (result == MESSAGE_READ)
            receive_message(host, connection, &message);
        else if (result == MESSAGE_MALFORMED)
            count_malformed(host);
    }
}

static void lose(Host *host, Connection *connection, DropReason reason) {
    Couch *couch = connection->couch;
    connection_forget(host, connection);
    if (couch && reason == DROP_FLOOD)
        seating_leave(host, couch, drop_reason_name(reason));
    else if (couch)
        seating_go_away(host, couch, drop_reason_name(reason));
}

void receive_all(Host *host) {
    TransportEvent event;
    while (transport_poll(host->transport, host->now, &event)) {
        Connection *connection = &host->connections[event.peer];
        if (event.kind == TRANSPORT_CONNECTED)
            connection_open(host, event.peer);
        else if (connection->state == CONNECTION_UNUSED)
            continue;
        else if (event.kind == TRANSPORT_DISCONNECTED)
            lose(host, connection, event.reason);
        else if (event.size == 0)
            count_malformed(host);
        else if (event.channel == CHANNEL_RELIABLE)
            receive_messages(host, connection, &event);
        else
            receive_inputs(host, connection, &event);
    }
}

void receive_check_deadlines(Host *host) {
    FOR_EACH_CONNECTION (connection, host) {
        if (connection->state == CONNECTION_UNUSED || host->now < connection->deadline) continue;
        transport_disconnect(host->transport, connection->peer);
        lose(host, connection, DROP_TIMEOUT);
    }
}
