/* match_assets.h: a map and its tuning as bytes, so that a client or a replay needs no files. */
#pragma once

#include "maps/stage.h"
#include "wire/frame.h"
#include "wire/message.h"

/* All that stays the same through one match. It owns the stage and the bytes. */
typedef struct {
    Stage stage;
    Tuning tuning;
    Cadence cadence;
    uint32_t protocol; /* the version that they were written or read at */
    uint8_t *bytes;
    size_t size;
    uint8_t hash[STAGE_HASH_SIZE]; /* SHA-256 of the bytes */
    /* The bytes are a short head, with the tuning, and then the tiles. A client keeps tiles by
     * their own hash, so that it need not fetch them again for another tuning. Only
     * match_assets_from_stage sets these two. */
    size_t head_size;
    uint8_t tiles_hash[STAGE_HASH_SIZE];
} MatchAssets;

/* Both copy what they are given, and leave `assets` zeroed when they fail. */
bool match_assets_from_stage(MatchAssets *assets, const Stage *stage, const Tuning *tuning,
                             Cadence cadence, Error *error);
bool match_assets_from_bytes(MatchAssets *assets, const uint8_t *bytes, size_t size,
                             uint32_t protocol, Error *error);

/* Safe on a zeroed or already freed value. */
void match_assets_free(MatchAssets *assets);
