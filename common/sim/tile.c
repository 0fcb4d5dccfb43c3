#include "sim/tile.h"

#define RULE(id, its_glyph, its_name, its_protocol, its_stand_in, ...)                             \
    {.glyph = (its_glyph),                                                                         \
     .name = (its_name),                                                                           \
     .protocol = (its_protocol),                                                                   \
     .stand_in = TILE_##its_stand_in,                                                              \
     .color = __VA_ARGS__},

const TileRule TILE_RULES[TILE_COUNT] = {TILE_TABLE(RULE)};
