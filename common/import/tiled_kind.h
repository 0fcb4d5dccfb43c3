/* tiled_kind.h: what the classes and names in a Tiled map mean to the game. */
#pragma once

#include "import/tiled_document.h"
#include "sim/tilemap.h"

typedef struct {
    bool known;
    Tile tile; /* TILE_EMPTY for decoration */
    /* Set when the name is unknown, yet so like a kind that ignoring it could hide a mistake. */
    const char *resembles;
    const char *name;
    const TiledNode *node;
} TiledKind;

/* Both are read without regard to letter case, spaces, punctuation or numbers. */
TiledKind tiled_kind_of_class(const TiledNode *node);
TiledKind tiled_kind_of_name(const TiledNode *node);

/* The class, or else the name. */
TiledKind tiled_kind_of(const TiledNode *node);

/* Returns `first` if it is a kind or resembles one, and otherwise `fallback`. A name that only
 * resembles the very kind that `fallback` is also gives `fallback`. */
TiledKind tiled_kind_or(TiledKind first, TiledKind fallback);

/* Fails for a name that only resembles a kind. */
bool tiled_kind_check(const TiledKind *kind, Error *error);

bool tiled_kind_is_decoration(const TiledKind *kind);
