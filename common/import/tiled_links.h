/* tiled_links.h: the tilesets and templates that a map uses, each read once. */
#pragma once

#include "import/linked_files.h"
#include "import/tiled_kind.h"

enum { TILED_MAX_LINKED_FILES = 256, TILED_MAX_TILESETS = 256 };

typedef struct {
    uint32_t id;
    TiledKind kind;
} TiledTile;

typedef struct {
    uint32_t first_id;
    const TiledNode *node;
    TiledTile *tiles; /* only those that have a class, sorted by id */
    size_t tile_count;
} TiledTileset;

typedef struct {
    TiledTileset *sets; /* sorted by first id */
    size_t count;
} TiledTilesets;

typedef struct {
    TiledDocument *document;
    TiledTilesets tilesets; /* for a template, whose tile ids refer to its own tileset */
} TiledLink;

/* Start with `files` set, and the rest zero. */
typedef struct {
    const LinkedFiles *files;
    TiledLink links[TILED_MAX_LINKED_FILES];
    size_t count, total_size, total_tiles;
} TiledLinks;

void tiled_links_free(TiledLinks *links);

/* Follows an object's `template` attribute. */
const TiledLink *tiled_links_template(TiledLinks *links, const TiledNode *object, Error *error);

/* Reads the tilesets of a map into a zeroed list, which the caller frees even after a failure. */
bool tiled_tilesets_read(TiledTilesets *tilesets, const TiledNode *owner, TiledLinks *links,
                         Error *error);
void tiled_tilesets_free(TiledTilesets *tilesets);

/* Returns NULL if no tileset holds the id. */
const TiledTileset *tiled_tileset_of(const TiledTilesets *tilesets, uint32_t id);
TiledKind tiled_kind_of_tile(const TiledTilesets *tilesets, uint32_t id);
