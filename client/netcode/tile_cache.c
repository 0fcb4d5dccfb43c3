#include "netcode/tile_cache.h"

#include "base/compression.h"

#include <stdlib.h>
#include <string.h>

static void make_room(TileCache *cache, size_t plain_size) {
    size_t total = plain_size;
    for (int32_t i = 0; i < cache->count; i++) total += cache->entries[i].plain_size;
    while (cache->count == TILE_CACHE_ENTRIES || (cache->count > 0 && total > TILE_CACHE_BYTES)) {
        CachedTiles *oldest = &cache->entries[--cache->count];
        total -= oldest->plain_size;
        free(oldest->bytes);
        *oldest = (CachedTiles){0};
    }
}

static bool is_same(const CachedTiles *a, const CachedTiles *b) {
    return a->plain_size == b->plain_size && memcmp(a->hash, b->hash, STAGE_HASH_SIZE) == 0;
}

CachedTiles *tile_cache_open(TileCache *cache, const StageOffer *offer) {
    CachedTiles wanted = {.plain_size = (size_t)(offer->size - offer->head_size)};
    memcpy(wanted.hash, offer->tiles_hash, STAGE_HASH_SIZE);
    int32_t at = 0;
    while (at < cache->count && !is_same(&cache->entries[at], &wanted)) at++;
    if (at < cache->count) {
        wanted = cache->entries[at];
    } else {
        make_room(cache, wanted.plain_size);
        wanted.bytes = malloc(deflated_size_limit(wanted.plain_size));
        if (!wanted.bytes) return NULL;
        at = cache->count++;
    }
    memmove(cache->entries + 1, cache->entries, (size_t)at * sizeof wanted);
    cache->entries[0] = wanted;
    return cache->entries;
}

void tile_cache_free(TileCache *cache) {
    for (int32_t i = 0; i < cache->count; i++) free(cache->entries[i].bytes);
    *cache = (TileCache){0};
}
