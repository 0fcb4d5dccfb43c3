/* tiled_conventions.h: what the names and properties that other games use in Tiled mean.
 *
 * Ringout's own names (tiled_kind.h) are certain. These are only usual, so whatever they decide is
 * reported as a guess. tiled_plan.h gives the order in which they count. */
#pragma once

#include "import/tiled_document.h"
#include "sim/tile.h"

/* Of two meanings in one name, or on one tile, the later one here wins. */
typedef enum {
    MEANS_NOTHING,
    MEANS_MAIN,   /* the layer that matters most, which may hold sky as well as ground */
    MEANS_PROP,   /* no player, but perhaps solid: a door, a crate */
    MEANS_NATURE, /* scenery, unless it only describes something else: "tree platforms" */
    MEANS_PLAYER,
    MEANS_OPEN, /* a property that says "not solid" */
    MEANS_FLOOR,
    MEANS_PLATFORM, /* a floor as a layer's name, but one-way as a tile or a thin object */
    MEANS_ICE,
    MEANS_SPRING,
    MEANS_THING, /* neither ground nor a player: a coin, an enemy, a ladder */
    MEANS_ONE_WAY,
    MEANS_HAZARD,
    MEANS_SCENERY,
    MEANS_BACKGROUND, /* scenery, and as a group's name also all the layers in it */
} Meaning;

typedef struct {
    Meaning meaning;
    bool is_whole; /* every word of the name is in the table, and they agree */
    bool is_property;
    const char *source; /* the name, class or property, as the file spells it */
} Convention;

Convention convention_of_name(const char *name);

/* What the node's custom properties say together. */
Convention convention_of_properties(const TiledNode *node);

/* Returns `first` unless it means nothing. */
Convention convention_or(Convention first, Convention fallback);

/* The ground that a meaning stands for, or TILE_EMPTY. */
Tile convention_tile(Meaning meaning);

bool convention_is_scenery(Meaning meaning);

/* Whether it explains a name that also resembles one of Ringout's own, such as "enemy spawn". */
bool convention_settles(Convention convention);
