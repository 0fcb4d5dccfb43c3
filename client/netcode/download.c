#include "netcode/download.h"

#include "netcode/connection.h"
#include "netcode/snapshot_receive.h"

#include <stdlib.h>
#include <string.h>

void download_abandon(Client *client) {
    play_stop(client);
    free(client->download.bytes);
    match_assets_free(&client->download.assets);
    client->download = (Download){0};
}

static void answer(Client *client, MessageType type) {
    server_connection_send(client,
                           &(Message){.type = type, .stage_serial = client->download.offer.serial});
    client->asked_at = client->now;
}

static void finish(Client *client) {
    client->download.state = DOWNLOAD_READY;
    answer(client, MESSAGE_STAGE_READY);
}

void download_begin(Client *client, const StageOffer *offer) {
    Download *download = &client->download;
    const MatchAssets *shown = &client->confirmed.assets;
    download_abandon(client);
    download->offer = *offer;
    if (shown->bytes && shown->protocol == client_protocol(client) &&
        memcmp(shown->hash, offer->hash, STAGE_HASH_SIZE) == 0) {
        finish(client);
        return;
    }
    download->bytes = malloc((size_t)offer->size + 1);
    if (!download->bytes) {
        server_connection_close(client, GOODBYE_OTHER, "There is no memory for the server's map.");
        return;
    }
    download->state = DOWNLOAD_RUNNING;
    /* Between matches, a map that comes in one go is not worth a progress bar. */
    if (client->state != CLIENT_PLAYING || offer->size > 16 * STAGE_PIECE_SIZE)
        client->state = CLIENT_DOWNLOADING;
    answer(client, MESSAGE_STAGE_WANTED);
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

void download_add(Client *client, const uint8_t *bytes, size_t size) {
    Download *download = &client->download;
    if (download->state != DOWNLOAD_RUNNING ||
        size > (size_t)download->offer.size - download->size) {
        client->stats.malformed++;
        return;
    }
    memcpy(download->bytes + download->size, bytes, size);
    download->size += size;
    if (download->size < (size_t)download->offer.size) return;
    Error error;
    if (unpack(download, client_protocol(client), &error))
        finish(client);
    else
        server_connection_close(client, GOODBYE_OTHER, "The server's map cannot be used: %.200s.",
                                error.text);
}
