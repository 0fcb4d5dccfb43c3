/* deflated_tiles.h: the compressed form of a match's tiles, which all its downloads share. It is
 * made once, a slice at a time as they need it, so that a large map holds up no tick. */
#pragma once

#include "base/compression.h"
#include "wire/match_assets.h"

/* Start it zeroed. */
typedef struct {
    uint8_t tiles_hash[STAGE_HASH_SIZE];
    uint8_t *bytes;
    size_t size;
    size_t consumed; /* of the plain tiles */
    bool is_whole;
} DeflatedTiles;

/* Starts anew unless it is already of these tiles. Returns false without memory. */
bool deflated_tiles_prepare(DeflatedTiles *tiles, const MatchAssets *assets);

/* Deflates the next slice of the assets that it was prepared for. If that fails for lack of memory,
 * the next call tries again. */
void deflated_tiles_extend(DeflatedTiles *tiles, const MatchAssets *assets, Deflater deflate);

void deflated_tiles_free(DeflatedTiles *tiles);
