/* tiled_links.h: the tilesets and templates that a map uses, each read once. */
#pragma once

#include "import/linked_files.h"
#include "import/tiled_conventions.h"
#include "import/tiled_kind.h"

enum { TILED_MAX_LINKED_FILES = 256, TILED_MAX_TILESETS = 256 };

typedef struct {
    uint32_t id;
    TiledKind kind;
    Convention usual;
    bool has_shape, has_box; /* any collision shape, and a rectangle nearly as wide as the tile */
    bool is_reported;
} TiledTile;

typedef struct {
    uint32_t first_id;
    const TiledNode *node;
    TiledTile *tiles; /* only those that the tileset describes, sorted by id */
    size_t tile_count;
    double tile_width, tile_height, offset_x, offset_y;
    bool is_reported;
} TiledTileset;

typedef struct {
    TiledTileset *sets; /* sorted by first id */
    size_t count;
} TiledTilesets;

typedef struct {
    TiledDocument *document;
    /* The rest is for a template, whose tile ids refer to its own tileset. */
    TiledTilesets tilesets;
    const TiledNode *object;
    Convention properties;
} TiledLink;

/* Start with `files` and `memory` set, and the rest zero. */
typedef struct {
    const LinkedFiles *files;
    MapMemory *memory;
    TiledLink links[TILED_MAX_LINKED_FILES];
    size_t count, total_size, total_tiles;
    size_t missing_count; /* of the tilesets that the map is read without */
    Error first_missing;  /* what to say if the map cannot do without them */
} TiledLinks;

void tiled_links_free(TiledLinks *links);

/* Follows an object's `template` attribute. */
const TiledLink *tiled_links_template(TiledLinks *links, const TiledNode *object, Error *error);

/* Reads the tilesets of a map into a zeroed list, which the caller frees even after a failure. */
bool tiled_tilesets_read(TiledTilesets *tilesets, const TiledNode *owner, TiledLinks *links,
                         Error *error);
void tiled_tilesets_free(TiledTilesets *tilesets);

/* Returns NULL if no tileset holds the id. */
TiledTileset *tiled_tileset_of(const TiledTilesets *tilesets, uint32_t id);

/* Returns NULL if no tileset describes the tile. */
TiledTile *tiled_tile_of(const TiledTilesets *tilesets, uint32_t id);
