#include "wire/match_assets.h"

#include "base/utf8.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { TUNING_NAME_SIZE = 32, TUNING_MAX_FIELDS = 1024, HEADER_MAX_BYTES = 2048 };

/* A run of equal tiles is one varint: its length less one, above the tile's bits. */
enum { TILE_BITS = 5 };
_Static_assert(TILE_COUNT <= 1 << TILE_BITS, "every tile fits");

static void code_outline(Stream *stream, Stage *stage, Cadence *cadence) {
    stream_text(stream, stage->name, sizeof stage->name);
    stage->map.width = stream_count(stream, stage->map.width, TILEMAP_MAX_SIDE);
    stage->map.height = stream_count(stream, stage->map.height, TILEMAP_MAX_SIDE);
    stage->map.walls = stream_bool(stream, stage->map.walls);
    int32_t interval = stream_count(stream, cadence->interval_ticks, CADENCE_MAX_INTERVAL);
    cadence->interval_ticks = stream_check(stream, interval, 1, CADENCE_MAX_INTERVAL);
    cadence->fall = stream_count(stream, cadence->fall, CADENCE_MAX_FALL);
}

/* A key that came after rules version 1 is left out while its rule is turned off. */
static bool is_written(const Tuning *tuning, const TuningField *field) {
    return field->rules_version == 1 || tuning_get(tuning, field) != field->classic_value;
}

static void write_tuning(Stream *stream, const Tuning *tuning) {
    int32_t count = 0;
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) count += is_written(tuning, &TUNING_FIELDS[i]);
    stream_count(stream, count, TUNING_MAX_FIELDS);
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) {
        const TuningField *field = &TUNING_FIELDS[i];
        if (!is_written(tuning, field)) continue;
        stream_block(stream, (const uint8_t *)field->name, &(size_t){strlen(field->name)});
        stream_zigzag(stream, tuning_get(tuning, field), INT32_MIN, INT32_MAX);
    }
}

/* Other rules may have other numbers, or wider ranges. Their matches must still be drawn, so
 * unknown names are skipped and values are brought into range. */
static void read_tuning(Stream *stream, Tuning *tuning) {
    *tuning = tuning_default();
    for (const TuningField *field = TUNING_FIELDS; field < TUNING_FIELDS + TUNING_FIELD_COUNT;
         field++)
        if (field->rules_version > 1) tuning_set(tuning, field, field->classic_value);
    for (int32_t left = stream_count(stream, 0, TUNING_MAX_FIELDS); left > 0; left--) {
        char name[TUNING_NAME_SIZE];
        stream_text(stream, name, sizeof name);
        int32_t value = stream_zigzag(stream, 0, INT32_MIN, INT32_MAX);
        for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) {
            const TuningField *field = &TUNING_FIELDS[i];
            if (strcmp(field->name, name) == 0)
                tuning_set(tuning, field, int_clamp(value, field->min, field->max));
        }
    }
}

static size_t cell_count(const TileMap *map) {
    return (size_t)map->width * (size_t)map->height;
}

/* The tiles are coded in two layers, so that the same bytes serve clients of every version. The
 * first has each tile's stand-in, and is all that a 1.0 client reads. The second has the tiles that
 * came later, with empty cells elsewhere, and is left out if there are none. */
typedef enum { LAYER_STAND_INS, LAYER_LATER_TILES } Layer;

/* What may follow the first layer, in this order, each after its tag. A reader skips all from the
 * first tag that it does not know. */
enum { LATER_TILES_TAG = 1, BACKDROP_TAG = 2 };

static uint8_t tile_in_layer(uint8_t tile, Layer layer) {
    if (layer == LAYER_STAND_INS) return TILE_RULES[tile].stand_in;
    return TILE_RULES[tile].protocol > 1 ? tile : TILE_EMPTY;
}

static void write_layer(Stream *stream, const TileMap *map, Layer layer) {
    for (size_t at = 0, count = cell_count(map); at < count;) {
        uint8_t tile = tile_in_layer(map->cells[at], layer);
        size_t run = 1;
        while (at + run < count && tile_in_layer(map->cells[at + run], layer) == tile) run++;
        stream_varint(stream, (uint32_t)(run - 1) << TILE_BITS | tile);
        at += run;
    }
}

static void write_cells(Stream *stream, const TileMap *map) {
    write_layer(stream, map, LAYER_STAND_INS);
    bool has_later_tiles = false;
    for (size_t at = 0; at < cell_count(map); at++)
        has_later_tiles |= tile_in_layer(map->cells[at], LAYER_LATER_TILES) != TILE_EMPTY;
    if (!has_later_tiles) return;
    stream_bits(stream, LATER_TILES_TAG, 8);
    write_layer(stream, map, LAYER_LATER_TILES);
}

/* An empty or unknown tile leaves its cells as they were. */
static void read_layer(Stream *stream, const TileMap *map) {
    for (size_t at = 0, count = cell_count(map); at < count;) {
        uint32_t coded = stream_varint(stream, 0);
        size_t run = (coded >> TILE_BITS) + 1;
        int tile = (int)(coded % (1U << TILE_BITS));
        if (run > count - at) stream->failed = true;
        if (stream->failed) return;
        if (tile != TILE_EMPTY && tile < TILE_COUNT) memset(map->cells + at, tile, run);
        at += run;
    }
}

static void write_backdrop(Stream *stream, Backdrop backdrop) {
    if (backdrop == BACKDROP_UNNAMED) return;
    stream_bits(stream, BACKDROP_TAG, 8);
    stream_bits(stream, backdrop, 8);
}

/* Gives 0 at the end. */
static uint32_t read_byte_if_any(Stream *stream) {
    return stream->at_bits < stream->size_bits ? stream_bits(stream, 0, 8) : 0;
}

static void read_cells_and_backdrop(Stream *stream, Stage *stage) {
    read_layer(stream, &stage->map);
    uint32_t tag = read_byte_if_any(stream);
    if (tag == LATER_TILES_TAG) {
        read_layer(stream, &stage->map);
        tag = read_byte_if_any(stream);
    }
    uint32_t backdrop = tag == BACKDROP_TAG ? read_byte_if_any(stream) : BACKDROP_UNNAMED;
    if (backdrop < BACKDROP_COUNT) stage->backdrop = (Backdrop)backdrop;
}

static bool give_up(MatchAssets *assets, Error *error, const char *cause) {
    match_assets_free(assets);
    return error_set(error, "%s", cause);
}

bool match_assets_from_stage(MatchAssets *assets, const Stage *stage, const Tuning *tuning,
                             Cadence cadence, Error *error) {
    /* Every map of 1.0 tiles fits in what a 1.0 client accepts, at a byte a tile or less. */
    size_t capacity = HEADER_MAX_BYTES + 2 * cell_count(&stage->map);
    if (capacity > STAGE_MAX_BYTES) capacity = STAGE_MAX_BYTES;
    *assets = (MatchAssets){.tuning = *tuning,
                            .cadence = cadence_with_walk(cadence, tuning),
                            .protocol = PROTOCOL_MAX,
                            .bytes = malloc(capacity)};
    if (!assets->bytes || !stage_copy(&assets->stage, stage, error))
        return give_up(assets, error, "there is no memory for the map");

    Stream stream = stream_versioned(stream_writer(assets->bytes, capacity), PROTOCOL_MAX);
    code_outline(&stream, &assets->stage, &assets->cadence);
    write_tuning(&stream, tuning);
    assets->head_size = stream_size(&stream);
    write_cells(&stream, &stage->map);
    write_backdrop(&stream, stage->backdrop);
    if (stream.failed)
        return give_up(assets, error, "the map has too much detail to send; make it smaller");
    assets->size = stream_size(&stream);
    crypto_hash_sha256(assets->hash, assets->bytes, assets->size);
    crypto_hash_sha256(assets->tiles_hash, assets->bytes + assets->head_size,
                       assets->size - assets->head_size);
    return true;
}

bool match_assets_from_bytes(MatchAssets *assets, const uint8_t *bytes, size_t size,
                             uint32_t protocol, Error *error) {
    *assets = (MatchAssets){.protocol = protocol};
    Stream stream = stream_versioned(stream_reader(bytes, size), protocol);
    Stage outline = {0};
    code_outline(&stream, &outline, &assets->cadence);
    read_tuning(&stream, &assets->tuning);
    if (stream.failed || cell_count(&outline.map) == 0)
        return give_up(assets, error, "the map is damaged");
    assets->cadence = cadence_with_walk(assets->cadence, &assets->tuning);

    assets->bytes = malloc(size);
    if (!assets->bytes || !stage_init(&assets->stage, outline.map.width, outline.map.height, error))
        return give_up(assets, error, "there is no memory for the map");
    utf8_clean(assets->stage.name, sizeof assets->stage.name, outline.name);
    assets->stage.map.walls = outline.map.walls;
    read_cells_and_backdrop(&stream, &assets->stage);
    if (stream.failed) return give_up(assets, error, "the map is damaged");

    memcpy(assets->bytes, bytes, size);
    assets->size = size;
    crypto_hash_sha256(assets->hash, bytes, size);
    return true;
}

void match_assets_free(MatchAssets *assets) {
    stage_free(&assets->stage);
    free(assets->bytes);
    *assets = (MatchAssets){0};
}
