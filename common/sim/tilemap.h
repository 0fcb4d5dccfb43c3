/* tilemap.h: the stage as a matrix of tiles. */
#pragma once

#include "sim/tile.h"

enum { TILEMAP_MAX_SIDE = 1024 };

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
