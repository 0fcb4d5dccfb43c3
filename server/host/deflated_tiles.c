#include "host/deflated_tiles.h"

#include <stdlib.h>
#include <string.h>

static size_t plain_size(const MatchAssets *assets) {
    return assets->size - assets->head_size;
}

bool deflated_tiles_prepare(DeflatedTiles *tiles, const MatchAssets *assets) {
    if (tiles->bytes && memcmp(tiles->tiles_hash, assets->tiles_hash, STAGE_HASH_SIZE) == 0)
        return true;
    deflated_tiles_free(tiles);
    memcpy(tiles->tiles_hash, assets->tiles_hash, STAGE_HASH_SIZE);
    tiles->bytes = malloc(deflated_size_limit(plain_size(assets)));
    return tiles->bytes != NULL;
}

void deflated_tiles_extend(DeflatedTiles *tiles, const MatchAssets *assets, Deflater deflate) {
    if (tiles->is_whole) return;
    size_t left = plain_size(assets) - tiles->consumed;
    bool is_last = left <= DEFLATE_SLICE_SIZE;
    size_t slice = is_last ? left : DEFLATE_SLICE_SIZE;
    size_t written =
        deflate(assets->bytes + assets->head_size + tiles->consumed, slice, is_last,
                tiles->bytes + tiles->size, deflated_size_limit(plain_size(assets)) - tiles->size);
    if (written == 0) return;
    tiles->size += written;
    tiles->consumed += slice;
    tiles->is_whole = is_last;
}

void deflated_tiles_free(DeflatedTiles *tiles) {
    free(tiles->bytes);
    *tiles = (DeflatedTiles){0};
}
