#include "sim/tilemap.h"

const TileRule TILE_RULES[TILE_COUNT] = {
    [TILE_EMPTY] = {.glyph = '.'},
    [TILE_SOLID] = {.glyph = '#', .solid = true, .has_top = true},
    [TILE_ONE_WAY] = {.glyph = '=', .has_top = true},
    [TILE_SPIKES] = {.glyph = '^', .rings_out = true},
    [TILE_ICE] = {.glyph = '~', .solid = true, .has_top = true, .slippery = true},
    [TILE_SPRING] = {.glyph = '*', .solid = true, .has_top = true, .bounces = true},
    [TILE_SPAWN] = {.glyph = 'S'},
    [TILE_RED_SPAWN] = {.glyph = 'R'},
    [TILE_BLUE_SPAWN] = {.glyph = 'B'},
    [TILE_HILL] = {.glyph = 'H'},
    [TILE_SLIME] = {.glyph = 'm'},
};
