/* tilemap.h: the stage as a matrix of tiles. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TILEMAP_MAX_SIDE = 1024 };

/* These numbers are in the protocol and in replays: add to the end. */
typedef enum {
    TILE_EMPTY,
    TILE_SOLID,
    TILE_ONE_WAY,
    TILE_SPIKES,
    TILE_ICE,
    TILE_SPRING,
    /* Marks: empty tiles that mean something to the match. */
    TILE_SPAWN,
    TILE_RED_SPAWN,
    TILE_BLUE_SPAWN,
    TILE_HILL,
    TILE_SLIME,
    TILE_COUNT,
} Tile;

typedef struct {
    char glyph;
    bool solid;   /* from every side */
    bool has_top; /* can be stood on */
    bool rings_out;
    bool slippery;
    bool bounces;
} TileRule;

extern const TileRule TILE_RULES[TILE_COUNT];

typedef struct {
    int32_t width, height;
    bool walls;     /* whether the left and right edges are walls of endless height */
    uint8_t *cells; /* a Tile each, row by row from the top; borrowed */
    /* Columns this close to either edge have fallen away, and count as empty. */
    int32_t crumbled_columns;
} TileMap;

/* Empty outside the map and where it has crumbled. */
static inline Tile tilemap_at(const TileMap *map, int32_t column, int32_t row) {
    bool standing = column >= map->crumbled_columns && column < map->width - map->crumbled_columns;
    if (!standing || row < 0 || row >= map->height) return TILE_EMPTY;
    return (Tile)map->cells[row * map->width + column];
}
