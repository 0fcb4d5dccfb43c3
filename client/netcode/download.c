#include "netcode/download.h"

#include <stdlib.h>
#include <string.h>

void download_clear(Download *download) {
    free(download->bytes);
    match_assets_free(&download->assets);
    *download = (Download){0};
}

static void answer(const Download *download, ServerConnection *connection, MessageType type,
                   Micros now) {
    server_connection_send(connection,
                           &(Message){.type = type, .stage_serial = download->offer.serial});
    connection->asked_at = now;
}

static void finish(Download *download, ServerConnection *connection, Micros now) {
    download->state = DOWNLOAD_READY;
    answer(download, connection, MESSAGE_STAGE_READY, now);
}

void download_begin(Download *download, ServerConnection *connection, const StageOffer *offer,
                    const MatchAssets *present, Micros now) {
    download_clear(download);
    download->offer = *offer;
    if (present->bytes && present->protocol == server_connection_protocol(connection) &&
        memcmp(present->hash, offer->hash, STAGE_HASH_SIZE) == 0) {
        finish(download, connection, now);
        return;
    }
    download->bytes = malloc((size_t)offer->size + 1);
    if (!download->bytes) {
        server_connection_close(connection, GOODBYE_OTHER,
                                "There is no memory for the server's map.");
        return;
    }
    download->state = DOWNLOAD_RUNNING;
    /* Between matches, a map that comes in one go is not worth a progress bar. */
    if (connection->state != CLIENT_PLAYING || offer->size > 16 * STAGE_PIECE_SIZE)
        connection->state = CLIENT_DOWNLOADING;
    answer(download, connection, MESSAGE_STAGE_WANTED, now);
}

static bool unpack(Download *download, uint32_t protocol, Error *error) {
    if (!match_assets_from_bytes(&download->assets, download->bytes, download->size, protocol,
                                 error))
        return false;
    if (memcmp(download->assets.hash, download->offer.hash, STAGE_HASH_SIZE) != 0)
        return error_set(error, "it does not match its hash");
    free(download->bytes);
    download->bytes = NULL;
    return true;
}

bool download_add(Download *download, ServerConnection *connection, const uint8_t *bytes,
                  size_t size, Micros now) {
    if (download->state != DOWNLOAD_RUNNING || size > (size_t)download->offer.size - download->size)
        return false;
    memcpy(download->bytes + download->size, bytes, size);
    download->size += size;
    if (download->size < (size_t)download->offer.size) return true;
    Error error;
    if (unpack(download, server_connection_protocol(connection), &error))
        finish(download, connection, now);
    else
        server_connection_close(connection, GOODBYE_OTHER,
                                "The server's map cannot be used: %.200s.", error.text);
    return true;
}

float download_progress(const Download *download) {
    if (download->state != DOWNLOAD_RUNNING) return download->state == DOWNLOAD_NONE ? 0 : 1;
    return (float)download->size / (float)int_max(download->offer.size, 1);
}
