#include "host/connection.h"

#include "base/text.h"
#include "base/utf8.h"

#include <assert.h>
#include <string.h>

#define HELLO_LIMIT (8 * SECOND)

_Static_assert((int)MESSAGE_MAX_BYTES <= (int)TRANSPORT_SAFE_PAYLOAD, "every message fits");

void connection_open(Connection *connection, Transport *transport, PeerId peer, Micros now) {
    *connection = (Connection){
        .state = CONNECTION_GREETING,
        .transport = transport,
        .peer = peer,
        .address = transport_peer_info(transport, peer).address,
        .protocol = PROTOCOL_MAX,
        .couch = NO_COUCH,
        .deadline = now + HELLO_LIMIT,
    };
}

void connection_flush(Connection *connection) {
    if (connection->outbox_size == 0) return;
    /* A refused send means a backlog or a dead peer, which the transport then reports. */
    transport_send(connection->transport, connection->peer, CHANNEL_RELIABLE, connection->outbox,
                   connection->outbox_size);
    connection->outbox_size = 0;
    connection->has_urgent_message = false;
}

void connection_put(Connection *connection, const EncodedMessage *message, bool is_urgent) {
    if (message->size > sizeof connection->outbox - connection->outbox_size)
        connection_flush(connection);
    memcpy(connection->outbox + connection->outbox_size, message->bytes, message->size);
    connection->outbox_size += message->size;
    connection->has_urgent_message |= is_urgent;
}

void connection_send(Connection *connection, const Message *message) {
    assert(message_direction(message->type) != TO_SERVER);
    EncodedMessage encoded;
    if (message_encode(&encoded, message, connection->protocol))
        connection_put(connection, &encoded, true);
}

void connection_notify(Connection *connection, const char *text) {
    Message message = {.type = MESSAGE_CHAT, .slot = NO_SLOT};
    text_copy(message.text, sizeof message.text, text);
    connection_send(connection, &message);
}

bool connection_has_gone_quiet(const Connection *connection, Micros now) {
    Micros last_heard = connection->deadline - SILENCE_LIMIT;
    return connection->track.has_heard && now - last_heard > SECOND / 2;
}

void connection_forget(Connection *connection) {
    connection->state = CONNECTION_CLOSED;
    connection->couch = NO_COUCH;
    connection->outbox_size = 0;
}

void connection_close(Connection *connection) {
    connection_flush(connection);
    transport_disconnect(connection->transport, connection->peer);
    connection_forget(connection);
}

void connection_say_goodbye(Connection *connection, Goodbye reason, const char *sentence) {
    Message message = {.type = MESSAGE_GOODBYE, .goodbye.reason = reason};
    utf8_clean(message.goodbye.sentence, sizeof message.goodbye.sentence, sentence);
    connection_send(connection, &message);
    connection_close(connection);
}
