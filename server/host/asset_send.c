#include "host/asset_send.h"

#include <string.h>

#define OFFER_LIMIT (20 * SECOND)

/* Unacknowledged bytes of a download: enough to keep a slow link busy, and no more. */
enum { DOWNLOAD_WINDOW = 24 * 1024 };

void asset_send_offer(Connection *connection, const LiveMatch *live, Micros now) {
    const MatchAssets *assets = &live->assets;
    Message message = {
        .type = MESSAGE_STAGE_OFFER,
        .offer = {live->serial, live_match_tick(live), (int32_t)assets->size, {0}},
    };
    memcpy(message.offer.hash, assets->hash, STAGE_HASH_SIZE);
    connection_send(connection, &message);
    connection->state = CONNECTION_OFFERED;
    connection->deadline = now + OFFER_LIMIT;
    connection->offered_at = live_match_tick(live);
    connection->assets_sent = 0;
    connection->track = (InputTrack){0};
    connection->sender = (SnapshotSender){0};
}

void asset_send_take_answer(Connection *connection, const LiveMatch *live, const Message *message,
                            Micros now) {
    if (message->stage_serial != live->serial || connection->state == CONNECTION_PLAYING) return;
    if (message->type == MESSAGE_STAGE_WANTED) {
        connection->state = CONNECTION_LOADING;
        return;
    }
    connection->state = CONNECTION_PLAYING;
    connection->deadline = now + SILENCE_LIMIT;
}

void asset_send_pieces(Connection *connection, const MatchAssets *assets, Micros now) {
    size_t queued = transport_peer_info(connection->transport, connection->peer).queued_bytes;
    while (connection->assets_sent < assets->size && queued < DOWNLOAD_WINDOW) {
        size_t size = assets->size - connection->assets_sent;
        if (size > STAGE_PIECE_SIZE) size = STAGE_PIECE_SIZE;
        Message message = {.type = MESSAGE_STAGE_PIECE,
                           .piece = {assets->bytes + connection->assets_sent, size}};
        connection_send(connection, &message);
        connection->assets_sent += size;
        connection->deadline = now + OFFER_LIMIT;
        queued += size;
    }
}
