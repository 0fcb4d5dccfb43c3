/* download.h: gets the match assets, a stage and its tuning, that the server offers. */
#pragma once

#include "netcode/connection.h"
#include "netcode/tile_cache.h"
#include "wire/match_assets.h"

typedef enum {
    DOWNLOAD_NONE,
    DOWNLOAD_RUNNING,
    DOWNLOAD_INFLATING, /* all has come, and the inflater is at work in the background */
    DOWNLOAD_READY,     /* the server has been told, and the stage's first snapshot is awaited */
    DOWNLOAD_IN_PLAY,   /* that snapshot has come */
} DownloadState;

/* The stage that the server last offered. Start it zeroed. */
typedef struct {
    DownloadState state;
    StageOffer offer;
    Micros offered_at;
    uint8_t *bytes; /* has room for the whole; the head is gathered here, and the tiles follow */
    size_t head_held;
    CachedTiles *tiles; /* borrowed from the cache */
    bool is_resumed;    /* some of the tiles are from an earlier download */
    /* These wait here until the first snapshot. They stay zeroed if the client already has them. */
    MatchAssets assets;
} Download;

/* Drops any earlier download and asks for the offered assets, unless they are those in `present`.
 * Like the next two, it closes the connection if it fails. */
void download_begin(Download *download, ServerConnection *connection, TileCache *cache,
                    const StageOffer *offer, const MatchAssets *present, Micros now);

/* Takes a MESSAGE_STAGE_PIECE or MESSAGE_STAGE_DEFLATED. Returns false if it was not expected. */
bool download_add(Download *download, ServerConnection *connection, const Message *piece,
                  Micros now);

/* Asks an inflater that works in the background whether it is done. */
void download_update(Download *download, ServerConnection *connection, Micros now);

/* Estimates the server's tick, by which to date the stage's first snapshot. A download can last for
 * more ticks than a snapshot's 16 bits can tell apart. */
Tick download_estimate_tick(const Download *download, const MatchAssets *present, Micros now);

/* From 0 to 1. */
float download_progress(const Download *download);

/* Frees what it holds, and leaves it zeroed. */
void download_clear(Download *download);
