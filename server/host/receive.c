#include "host/receive.h"

#include "host/asset_offer.h"
#include "host/input_receive.h"
#include "host/lobby_requests.h"
#include "host/requests.h"

/* A client that goes past this is dropped. */
static const Rate MESSAGE_RATE = {.interval = SECOND / 20, .burst = 100};

static void count_malformed(const Receiver *receiver) {
    receiver->stats->net.rejected[REJECT_MALFORMED]++;
}

static void receive_inputs(const Receiver *receiver, Connection *connection,
                           const TransportEvent *event, Reading reading) {
    if (event->data[0] != PACKET_INPUTS) return;
    if (connection->state == CONNECTION_REDATING)
        asset_offer_finish_redating(connection, receiver->live, receiver->now);
    if (connection->state != CONNECTION_PLAYING) return;
    LiveMatch *live = receiver->live;
    InputPacket packet = {0};
    Stream stream = stream_versioned(stream_reader(event->data, event->size), connection->protocol);
    input_packet_code(&stream, &packet, live_match_tick(live));
    if (stream.failed) {
        count_malformed(receiver);
        return;
    }
    receiver->stats->snapshots_lost +=
        snapshot_send_acknowledge(&connection->sender, &connection->link, &live->history, &packet,
                                  live_match_tick_length(live), reading.time);
    const Couch *couch = seating_couch_of(receiver->seating, connection);
    input_receive(live, connection, couch->slots, &packet, reading.next_tick, receiver->stats,
                  receiver->now);
}

static void greet(const Receiver *receiver, Connection *connection, const Hello *hello) {
    if (!admission_greet(receiver->admission, connection, hello, receiver->now)) return;
    lobby_welcome(receiver->lobby, seating_couch_of(receiver->seating, connection));
    asset_offer_make(connection, receiver->live, receiver->now);
}

static void receive_message(const Receiver *receiver, Connection *connection,
                            const Message *message) {
    Couch *couch = seating_couch_of(receiver->seating, connection);
    if (couch) lobby_note_activity(receiver->lobby, couch);
    if (!couch) {
        if (message->type == MESSAGE_HELLO)
            greet(receiver, connection, &message->hello);
        else if (message->type != MESSAGE_PROOF ||
                 !admission_take_proof(connection, message->proof))
            count_malformed(receiver);
    } else if (!moderation_receive(receiver->moderation, couch, message, receiver->now) &&
               !requests_receive(receiver->seating, couch, message, receiver->now) &&
               !lobby_requests_receive(receiver->lobby, couch, message, receiver->now)) {
        count_malformed(receiver);
    }
}

static void drop_flooder(const Receiver *receiver, Connection *connection) {
    static const char SENTENCE[] = "Your game sent too many messages.";
    receiver->stats->net.rejected[REJECT_RATE_LIMITED]++;
    Couch *couch = seating_couch_of(receiver->seating, connection);
    if (couch)
        seating_dismiss(receiver->seating, couch, GOODBYE_MISBEHAVED, SENTENCE);
    else
        connection_say_goodbye(connection, GOODBYE_MISBEHAVED, SENTENCE);
}

static void receive_messages(const Receiver *receiver, Connection *connection,
                             const TransportEvent *event) {
    Stream packet = stream_reader(event->data, event->size);
    Message message;
    MessageResult result;
    while (connection->state != CONNECTION_CLOSED &&
           message_next(&packet, connection->protocol, &message, &result)) {
        if (result == MESSAGE_READ && asset_offer_count_answer(connection, &message))
            asset_offer_take_answer(connection, receiver->live, &message, receiver->now);
        else if (!rate_limit_take(&connection->messages, MESSAGE_RATE, receiver->now))
            drop_flooder(receiver, connection);
        else if (result == MESSAGE_READ)
            receive_message(receiver, connection, &message);
        else if (result == MESSAGE_MALFORMED)
            count_malformed(receiver);
    }
}

static void lose(const Receiver *receiver, Connection *connection, DropReason reason) {
    Couch *couch = seating_couch_of(receiver->seating, connection);
    connection_forget(connection);
    if (couch && reason == DROP_FLOOD)
        seating_leave(receiver->seating, couch, drop_reason_name(reason));
    else if (couch)
        seating_go_away(receiver->seating, couch, drop_reason_name(reason), receiver->now);
}

void receive_event(const Receiver *receiver, const TransportEvent *event, Reading reading) {
    Connection *connection = connection_table_find(receiver->connections, event->peer);
    if (event->kind == TRANSPORT_CONNECTED)
        connection_table_open(receiver->connections, event->peer, receiver->now);
    else if (!connection)
        return;
    else if (event->kind == TRANSPORT_DISCONNECTED)
        lose(receiver, connection, event->reason);
    else if (event->size == 0)
        count_malformed(receiver);
    else if (event->channel == CHANNEL_RELIABLE)
        receive_messages(receiver, connection, event);
    else
        receive_inputs(receiver, connection, event, reading);
}

void receive_check_deadlines(const Receiver *receiver) {
    FOR_EACH_CONNECTION (connection, receiver->connections) {
        if (receiver->now < connection->deadline) continue;
        transport_disconnect(connection->transport, connection->peer);
        lose(receiver, connection, DROP_TIMEOUT);
    }
}
