#include "host/asset_send.h"

#include "host/asset_offer.h"

/* A client in play is in trouble if it loses more of its snapshots than this. */
static const double TROUBLED_LOSS_SHARE = 0.04;

/* Returns the sum for the whole uplink, with `own` as this host's part. */
static DownloadShare report(AssetSender *sender, DownloadShare own) {
    DownloadShare *sum = sender->hooks ? sender->hooks->download_share : NULL;
    if (sum) download_share_replace(sum, &sender->reported, &own);
    sender->reported = own;
    return sum ? *sum : own;
}

/* What the client holds is of use only in the form that it is in. A version 1 client knows of no
 * head and holds nothing, so the same steps give it the assets from first byte to last. */
static void begin_transfer(AssetSender *sender, Transfer *transfer, const MatchAssets *assets) {
    const StageAnswer *request = &transfer->request;
    bool holds_plain = request->held > 0 && !request->held_is_deflated;
    bool is_worth_it = assets->size - assets->head_size > STAGE_PIECE_SIZE;
    transfer->is_deflated = request->can_inflate && sender->hooks->deflate && !holds_plain &&
                            is_worth_it && deflated_tiles_prepare(&sender->deflated, assets);
    if (transfer->is_deflated == request->held_is_deflated)
        transfer->tiles_sent = (size_t)request->held;
    transfer->has_begun = true;
}

/* Makes a piece of the next of `size` bytes, and moves `*sent` past it. */
static Message cut_piece(MessageType type, const uint8_t *bytes, size_t size, size_t *sent) {
    size_t from = *sent < size ? *sent : size;
    *sent = size - from < STAGE_PIECE_SIZE ? size : from + STAGE_PIECE_SIZE;
    return (Message){.type = type, .piece = {bytes + from, *sent - from, 0}};
}

static bool has_deflated_piece(const DeflatedTiles *deflated, const Transfer *transfer) {
    return deflated->is_whole || transfer->tiles_sent + STAGE_PIECE_SIZE < deflated->size;
}

/* Returns false if the next piece has yet to be deflated. */
static bool send_piece(const DeflatedTiles *deflated, Connection *connection,
                       const MatchAssets *assets) {
    Transfer *transfer = &connection->transfer;
    size_t tiles_size = assets->size - assets->head_size;
    Message message;
    if (transfer->head_sent < assets->head_size) {
        message =
            cut_piece(MESSAGE_STAGE_PIECE, assets->bytes, assets->head_size, &transfer->head_sent);
        transfer->is_done = transfer->head_sent == assets->head_size && !transfer->is_deflated &&
                            transfer->tiles_sent >= tiles_size;
    } else if (!transfer->is_deflated) {
        message = cut_piece(MESSAGE_STAGE_PIECE, assets->bytes + assets->head_size, tiles_size,
                            &transfer->tiles_sent);
        transfer->is_done = transfer->tiles_sent == tiles_size;
    } else if (has_deflated_piece(deflated, transfer)) {
        message = cut_piece(MESSAGE_STAGE_DEFLATED, deflated->bytes, deflated->size,
                            &transfer->tiles_sent);
        transfer->is_done = deflated->is_whole && transfer->tiles_sent == deflated->size;
        /* The size of the whole is not known until it is made, so this goes by the part that is. */
        uint64_t plain = (uint64_t)deflated->consumed * transfer->tiles_sent / deflated->size;
        message.piece.percent = transfer->is_done ? 100 : (int32_t)(99 * plain / tiles_size);
    } else {
        return false;
    }
    connection_send(connection, &message);
    return true;
}

static PeerInfo peer_of(const Connection *connection) {
    return transport_peer_info(connection->transport, connection->peer);
}

static void serve_download(AssetSender *sender, Connection *connection, const MatchAssets *assets,
                           const PacerContext *context) {
    Transfer *transfer = &connection->transfer;
    PeerInfo peer = peer_of(connection);
    if (!transfer->has_begun) {
        begin_transfer(sender, transfer, assets);
        pacer_start(&connection->pacer, &peer, context, connection->link.measured);
    }
    int32_t allowed = pacer_allow(&connection->pacer, &peer, context), sent = 0;
    while (sent < allowed && !transfer->is_done &&
           send_piece(&sender->deflated, connection, assets))
        sent++;
    if (sent > 0) connection->deadline = context->now + OFFER_LIMIT;
    connection_flush(connection);
    peer = peer_of(connection);
    pacer_note_sent(&connection->pacer, sent, &peer);
}

static bool is_downloading(const Connection *connection) {
    return connection->state == CONNECTION_LOADING && !connection->transfer.is_done;
}

static DownloadShare take_stock(const ConnectionTable *connections, Micros now) {
    DownloadShare own = {0};
    FOR_EACH_CONNECTION (connection, connections) {
        own.offers += connection->state == CONNECTION_OFFERED;
        if (connection->state == CONNECTION_PLAYING) {
            own.players++;
            own.troubled_players += connection->link.loss_share > TROUBLED_LOSS_SHARE;
        } else if (is_downloading(connection)) {
            own.downloads++;
            own.troubled_downloads += now < connection->pacer.troubled_until;
            own.rate += (int64_t)connection->pacer.rate;
        }
    }
    return own;
}

void asset_send_update(AssetSender *sender, const ConnectionTable *connections,
                       const LiveMatch *live, Micros now) {
    PacerContext context = {now, live_match_tick_length(live),
                            report(sender, take_stock(connections, now))};
    bool needs_slice = false;
    FOR_EACH_CONNECTION (connection, connections) {
        if (connection->state == CONNECTION_PLAYING) continue;
        if (connection->state == CONNECTION_REDATING)
            asset_offer_send_redating_snapshot(connection, live);
        if (is_downloading(connection)) serve_download(sender, connection, &live->assets, &context);
        connection_flush(connection);
        const Transfer *transfer = &connection->transfer;
        needs_slice |= is_downloading(connection) && transfer->is_deflated &&
                       transfer->tiles_sent + DEFLATE_SLICE_SIZE > sender->deflated.size;
    }
    if (needs_slice)
        deflated_tiles_extend(&sender->deflated, &live->assets, sender->hooks->deflate);
}

void asset_send_free(AssetSender *sender) {
    report(sender, (DownloadShare){0});
    deflated_tiles_free(&sender->deflated);
}
