/* asset_send.h: sends the match assets to the clients that have asked for them.
 *
 * The head goes first, and then the tiles from where the client's earlier downloads of them ended,
 * deflated if it can take that. A pacer sets each client's speed. */
#pragma once

#include "host/connection_table.h"
#include "host/deflated_tiles.h"
#include "host/hooks.h"
#include "host/live_match.h"

/* Start it zeroed, with the hooks that it borrows. */
typedef struct {
    const HostHooks *hooks;
    DownloadShare reported; /* this host's part of the DownloadShare */
    DeflatedTiles deflated;
} AssetSender;

/* Serves every connection that is not playing, and flushes it. Call it at each update. */
void asset_send_update(AssetSender *sender, const ConnectionTable *connections,
                       const LiveMatch *live, Micros now);

void asset_send_free(AssetSender *sender);
