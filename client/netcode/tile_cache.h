/* tile_cache.h: the tiles of the maps that this visit has fetched, whole or in part. With them, a
 * download goes on where it was after a reconnect, a new tuning, or a match on another map. */
#pragma once

#include "wire/message.h"

enum { TILE_CACHE_ENTRIES = 16, TILE_CACHE_BYTES = 8 * 1024 * 1024 };

typedef struct {
    uint8_t hash[STAGE_HASH_SIZE];
    size_t plain_size; /* of all the tiles */
    uint8_t *bytes;    /* has room for them in either form */
    size_t held;
    bool is_deflated;
    int32_t deflated_percent; /* as the last deflated piece gave it */
} CachedTiles;

/* Start it zeroed. */
typedef struct {
    int32_t count;
    CachedTiles entries[TILE_CACHE_ENTRIES]; /* the most recently used first */
} TileCache;

/* Returns the entry for the offer's tiles, which is valid until the next call, or NULL without
 * memory. A new one is empty, and pushes out those that have gone unused the longest. */
CachedTiles *tile_cache_open(TileCache *cache, const StageOffer *offer);

void tile_cache_free(TileCache *cache);
