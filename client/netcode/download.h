/* download.h: gets the match assets, a stage and its tuning, that the server offers. */
#pragma once

#include "netcode/connection.h"
#include "wire/match_assets.h"

typedef enum {
    DOWNLOAD_NONE,
    DOWNLOAD_RUNNING,
    DOWNLOAD_READY,   /* the server has been told, and the stage's first snapshot is awaited */
    DOWNLOAD_IN_PLAY, /* that snapshot has come */
} DownloadState;

/* The stage that the server last offered. Start it zeroed. */
typedef struct {
    DownloadState state;
    StageOffer offer;
    uint8_t *bytes;
    size_t size;
    /* These wait here until the first snapshot. They stay zeroed if the client already has them. */
    MatchAssets assets;
} Download;

/* Drops any earlier download and asks for the offered assets, unless they are those in `present`.
 * Like download_add, it closes the connection if it fails. */
void download_begin(Download *download, ServerConnection *connection, const StageOffer *offer,
                    const MatchAssets *present, Micros now);

/* Takes the next piece. Returns false if no piece of that size was expected. */
bool download_add(Download *download, ServerConnection *connection, const uint8_t *bytes,
                  size_t size, Micros now);

/* From 0 to 1. */
float download_progress(const Download *download);

/* Frees what it holds, and leaves it zeroed. */
void download_clear(Download *download);
