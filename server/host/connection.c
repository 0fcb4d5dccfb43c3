#include "host/connection.h"

#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

#define HELLO_LIMIT (8 * SECOND)
#define OFFER_LIMIT (20 * SECOND)

/* Unacknowledged bytes of a download: enough to keep a slow link busy, and no more. */
enum { DOWNLOAD_WINDOW = 24 * 1024 };

_Static_assert((int)MESSAGE_MAX_BYTES <= (int)TRANSPORT_SAFE_PAYLOAD, "every message fits");

void connection_open(Host *host, PeerId peer) {
    host->connections[peer] = (Connection){
        .state = CONNECTION_GREETING,
        .peer = peer,
        .protocol = PROTOCOL_MAX,
        .address = transport_peer_info(host->transport, peer).address,
        .deadline = host->now + HELLO_LIMIT,
    };
    host->connection_count++;
    host->peer_limit = int_max(host->peer_limit, peer + 1);
}

void connection_flush(Host *host, Connection *connection) {
    if (connection->outbox_size == 0) return;
    /* A refused send means a backlog or a dead peer, which the transport then reports. */
    transport_send(host->transport, connection->peer, CHANNEL_RELIABLE, connection->outbox,
                   connection->outbox_size);
    connection->outbox_size = 0;
}

void connection_put(Host *host, Connection *connection, const EncodedMessage *message) {
    if (message->size > sizeof connection->outbox - connection->outbox_size)
        connection_flush(host, connection);
    memcpy(connection->outbox + connection->outbox_size, message->bytes, message->size);
    connection->outbox_size += message->size;
}

void connection_send(Host *host, Connection *connection, const Message *message) {
    EncodedMessage encoded;
    if (message_encode(&encoded, message, connection->protocol))
        connection_put(host, connection, &encoded);
}

void connection_notify(Host *host, Connection *connection, const char *text) {
    Message message = {.type = MESSAGE_CHAT, .slot = NO_SLOT};
    text_copy(message.text, sizeof message.text, text);
    connection_send(host, connection, &message);
}

void connection_offer_stage(Host *host, Connection *connection) {
    const MatchAssets *assets = &host->assets;
    Message message = {
        .type = MESSAGE_STAGE_OFFER,
        .offer = {host->stage_serial, host_tick(host), (int32_t)assets->size, {0}},
    };
    memcpy(message.offer.hash, assets->hash, STAGE_HASH_SIZE);
    connection_send(host, connection, &message);
    connection->state = CONNECTION_OFFERED;
    connection->deadline = host->now + OFFER_LIMIT;
    connection->offered_at = host_tick(host);
    connection->stage_sent = 0;
    connection->track = (InputTrack){0};
    connection->sender = (SnapshotSender){0};
}

void connection_send_stage(Host *host, Connection *connection) {
    const MatchAssets *assets = &host->assets;
    size_t queued = transport_peer_info(host->transport, connection->peer).queued_bytes;
    while (connection->stage_sent < assets->size && queued < DOWNLOAD_WINDOW) {
        size_t size = assets->size - connection->stage_sent;
        if (size > STAGE_PIECE_SIZE) size = STAGE_PIECE_SIZE;
        Message message = {.type = MESSAGE_STAGE_PIECE,
                           .piece = {assets->bytes + connection->stage_sent, size}};
        connection_send(host, connection, &message);
        connection->stage_sent += size;
        connection->deadline = host->now + OFFER_LIMIT;
        queued += size;
    }
}

void connection_forget(Host *host, Connection *connection) {
    if (connection->couch) connection->couch->connection = NULL;
    connection->couch = NULL;
    connection->state = CONNECTION_UNUSED;
    connection->outbox_size = 0;
    host->connection_count--;
}

void connection_close(Host *host, Connection *connection) {
    connection_flush(host, connection);
    transport_disconnect(host->transport, connection->peer);
    connection_forget(host, connection);
}

void connection_say_goodbye(Host *host, Connection *connection, Goodbye reason,
                            const char *sentence) {
    Message message = {.type = MESSAGE_GOODBYE, .goodbye.reason = reason};
    utf8_clean(message.goodbye.sentence, sizeof message.goodbye.sentence, sentence);
    connection_send(host, connection, &message);
    connection_close(host, connection);
}
