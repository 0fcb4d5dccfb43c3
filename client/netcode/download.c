#include "netcode/download.h"

#include <stdlib.h>
#include <string.h>

void download_clear(Download *download) {
    free(download->bytes);
    match_assets_free(&download->assets);
    *download = (Download){0};
}

static void answer(const Download *download, ServerConnection *connection, Message message,
                   Micros now) {
    message.answer.serial = download->offer.serial;
    server_connection_send(connection, &message);
    connection->asked_at = now;
}

static void finish(Download *download, ServerConnection *connection, Micros now) {
    download->state = DOWNLOAD_READY;
    answer(download, connection, (Message){.type = MESSAGE_STAGE_READY}, now);
}

static void ask(Download *download, ServerConnection *connection, Micros now) {
    CachedTiles *tiles = download->tiles;
    /* A version 1 server always starts from the first byte. */
    if (server_connection_protocol(connection) == 1) tiles->held = 0;
    download->state = DOWNLOAD_RUNNING;
    download->head_held = 0;
    download->is_resumed = tiles->held > 0;
    StageAnswer request = {.can_inflate = connection->config->inflate != NULL,
                           .held = (int32_t)tiles->held,
                           .held_is_deflated = tiles->is_deflated};
    answer(download, connection, (Message){.type = MESSAGE_STAGE_WANTED, .answer = request}, now);
}

/* A server that has been restarted may deflate the same tiles into other bytes, which do not fit
 * those that are held. So a resumed download gets a second try, from the start. */
static void fail(Download *download, ServerConnection *connection, const char *cause, Micros now) {
    download->tiles->held = 0;
    match_assets_free(&download->assets);
    if (download->is_resumed)
        ask(download, connection, now);
    else
        server_connection_close(connection, GOODBYE_OTHER,
                                "The server's map cannot be used: %.200s.", cause);
}

/* Turns the head and the tiles, which have all come, into assets. */
static void unpack(Download *download, ServerConnection *connection, Micros now) {
    CachedTiles *tiles = download->tiles;
    uint8_t *plain = download->bytes + download->head_held;
    if (tiles->is_deflated) {
        InflateResult result = connection->config->inflate(
            &(InflateJob){tiles->bytes, tiles->held, plain, tiles->plain_size,
                          download->state == DOWNLOAD_INFLATING});
        download->state = DOWNLOAD_INFLATING;
        if (result == INFLATE_FAILED) fail(download, connection, "it cannot be decompressed", now);
        if (result != INFLATE_DONE) return;
        memcpy(tiles->bytes, plain, tiles->plain_size);
        tiles->held = tiles->plain_size;
        tiles->is_deflated = false;
    } else {
        memcpy(plain, tiles->bytes, tiles->plain_size);
    }

    Error error;
    if (!match_assets_from_bytes(&download->assets, download->bytes, (size_t)download->offer.size,
                                 server_connection_protocol(connection), &error)) {
        fail(download, connection, error.text, now);
    } else if (memcmp(download->assets.hash, download->offer.hash, STAGE_HASH_SIZE) != 0) {
        fail(download, connection, "it does not match its hash", now);
    } else {
        free(download->bytes);
        download->bytes = NULL;
        finish(download, connection, now);
    }
}

static bool has_head(const Download *download) {
    return download->head_held == (size_t)download->offer.head_size;
}

static bool has_plain_tiles(const Download *download) {
    return !download->tiles->is_deflated && download->tiles->held == download->tiles->plain_size;
}

void download_begin(Download *download, ServerConnection *connection, TileCache *cache,
                    const StageOffer *offer, const MatchAssets *present, Micros now) {
    download_clear(download);
    download->offer = *offer;
    download->offered_at = now;
    if (present->bytes && present->protocol == server_connection_protocol(connection) &&
        memcmp(present->hash, offer->hash, STAGE_HASH_SIZE) == 0) {
        finish(download, connection, now);
        return;
    }
    download->bytes = malloc((size_t)offer->size + 1);
    download->tiles = tile_cache_open(cache, offer);
    if (!download->bytes || !download->tiles) {
        server_connection_close(connection, GOODBYE_OTHER,
                                "There is no memory for the server's map.");
        return;
    }
    /* Between matches, a map that comes in one go is not worth a progress bar. */
    if (connection->state != CLIENT_PLAYING ||
        (offer->size > 16 * STAGE_PIECE_SIZE && !has_plain_tiles(download)))
        connection->state = CLIENT_DOWNLOADING;
    if (has_head(download) && has_plain_tiles(download))
        unpack(download, connection, now);
    else
        ask(download, connection, now);
}

static bool append(uint8_t *bytes, size_t *held, size_t capacity, const Message *message) {
    if (message->piece.size > capacity - *held) return false;
    memcpy(bytes + *held, message->piece.bytes, message->piece.size);
    *held += message->piece.size;
    return true;
}

/* A server that cannot go on in the form that is held starts again in the other. */
static bool add_tiles(CachedTiles *tiles, const Message *piece, bool is_deflated) {
    if (tiles->is_deflated != is_deflated) tiles->held = 0;
    tiles->is_deflated = is_deflated;
    tiles->deflated_percent = piece->piece.percent;
    size_t capacity = is_deflated ? deflated_size_limit(tiles->plain_size) : tiles->plain_size;
    return append(tiles->bytes, &tiles->held, capacity, piece);
}

bool download_add(Download *download, ServerConnection *connection, const Message *piece,
                  Micros now) {
    bool is_deflated = piece->type == MESSAGE_STAGE_DEFLATED;
    if (download->state != DOWNLOAD_RUNNING) return false;
    if (is_deflated && (!connection->config->inflate || !has_head(download))) return false;
    bool fits = has_head(download) ? add_tiles(download->tiles, piece, is_deflated)
                                   : append(download->bytes, &download->head_held,
                                            (size_t)download->offer.head_size, piece);
    if (!fits) return false;
    server_connection_note_progress(connection);
    if (is_deflated ? piece->piece.percent == 100 : has_head(download) && has_plain_tiles(download))
        unpack(download, connection, now);
    return true;
}

void download_update(Download *download, ServerConnection *connection, Micros now) {
    if (download->state == DOWNLOAD_INFLATING) unpack(download, connection, now);
}

Tick download_estimate_tick(const Download *download, const MatchAssets *present, Micros now) {
    const MatchAssets *assets = download->assets.bytes ? &download->assets : present;
    return download->offer.tick +
           (Tick)((now - download->offered_at) * assets->tuning.tick_rate / SECOND);
}

float download_progress(const Download *download) {
    if (download->state != DOWNLOAD_RUNNING) return download->state == DOWNLOAD_NONE ? 0 : 1;
    const CachedTiles *tiles = download->tiles;
    if (tiles->is_deflated) return (float)tiles->deflated_percent / 100;
    return (float)(download->head_held + tiles->held) / (float)int_max(download->offer.size, 1);
}
