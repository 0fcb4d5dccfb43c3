/* tile.h: the kinds of tile. A new tile is one row at the end of TILE_TABLE.
 *
 * Its number, its glyph in map files, its name in Tiled, its coding, its picture, and how bodies,
 * bots and spawns treat it all follow from the row. tests/maps/test_tiles.c checks the row, and
 * that docs/maps.md and the tileset in docs/tiled list the tile. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A tile's number is its place here. The numbers are in the protocol and in replays, so rows never
 * move. The columns are those of TileRule. */
/* clang-format off */
#define TILE_TABLE(ROW)                                                                            \
    /*  id          glyph name          protocol, stand-in  colour    rules */                     \
    ROW(EMPTY,      '.',  "decoration", 1, EMPTY,      0)                                          \
    ROW(SOLID,      '#',  "solid",      1, SOLID,      0,        TILE_IS_BLOCK)                    \
    ROW(ONE_WAY,    '=',  "one-way",    1, ONE_WAY,    0xE8AE68, .has_top = true)                  \
    ROW(SPIKES,     '^',  "spikes",     1, SPIKES,     0xFF6F61, .rings_out = true)                \
    ROW(ICE,        '~',  "ice",        1, ICE,        0xD8F7F0, TILE_IS_BLOCK, .slippery = true)  \
    ROW(SPRING,     '*',  "spring",     1, SPRING,     0xFF5FA2, TILE_IS_BLOCK, .bounces = true)   \
    ROW(SPAWN,      'S',  "spawn",      1, SPAWN,      0,        .is_mark = true)                  \
    ROW(RED_SPAWN,  'R',  "red-spawn",  1, RED_SPAWN,  0,        .is_mark = true)                  \
    ROW(BLUE_SPAWN, 'B',  "blue-spawn", 1, BLUE_SPAWN, 0,        .is_mark = true)                  \
    ROW(HILL,       'H',  "hill",       1, HILL,       0,        .is_mark = true)                  \
    ROW(SLIME,      'm',  "slime",      1, SLIME,      0,        .is_mark = true)                  \
    ROW(CONVEYOR_LEFT,  '<', "conveyor-left",  2, SOLID, 0xF2B134, TILE_IS_BLOCK, .carries = -1)   \
    ROW(CONVEYOR_RIGHT, '>', "conveyor-right", 2, SOLID, 0xF2B134, TILE_IS_BLOCK, .carries = 1)    \
    ROW(UPDRAFT,        '!', "updraft",        2, EMPTY, 0xBFF5E6, .lifts = true)
/* clang-format on */

#define TILE_IS_BLOCK .solid = true, .has_top = true

#define TILE_ENUMERATOR(id, ...) TILE_##id,
typedef enum { TILE_TABLE(TILE_ENUMERATOR) TILE_COUNT } Tile;
#undef TILE_ENUMERATOR

typedef struct {
    /* The class or layer name in Tiled. Stored maps must keep their meaning, so a new name is one
     * that nobody would have given to a layer of scenery. */
    const char *name;
    uint32_t color; /* 0xRRGGBB; 0 for plain rock, which the scenery colours, and for the unseen */
    char glyph;     /* in native maps */
    uint8_t protocol; /* the version of the protocol that introduced it */
    /* The Tile of protocol 1 that a client shows if it does not know this one. It blocks and rings
     * out in the same way, so that such a client never has an invisible floor. */
    uint8_t stand_in;
    bool solid;   /* from every side */
    bool has_top; /* can be stood on */
    bool rings_out;
    bool slippery;
    bool bounces;
    int8_t carries; /* whoever stands on it: -1 to the left, 1 to the right */
    bool lifts;     /* whoever is in it */
    bool is_mark;   /* an empty tile that means something to the match, and is not drawn */
} TileRule;

extern const TileRule TILE_RULES[TILE_COUNT];

/* Whether it is a part of the stage that players see, rather than air or a mark. */
static inline bool tile_is_terrain(Tile tile) {
    return tile != TILE_EMPTY && !TILE_RULES[tile].is_mark;
}

/* The tile that acts in a mirrored world as this one does here. */
static inline Tile tile_mirrored(Tile tile) {
    if (TILE_RULES[tile].carries == 0) return tile;
    return tile == TILE_CONVEYOR_LEFT ? TILE_CONVEYOR_RIGHT : TILE_CONVEYOR_LEFT;
}

static inline bool tile_is_spawn(Tile tile) {
    return tile == TILE_SPAWN || tile == TILE_RED_SPAWN || tile == TILE_BLUE_SPAWN;
}
