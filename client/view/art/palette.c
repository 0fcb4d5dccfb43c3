#include "view/art/palette.h"

#include "view/draw/theme.h"

const Palette PALETTES[BACKDROP_COUNT] = {
    [BACKDROP_MOUNTAINS] = {.zenith = HEX_RGB(0x2A2262),
                            .sky = HEX_RGB(0x7A4E9F),
                            .horizon = HEX_RGB(0xF9A08C),
                            .sun = HEX_RGB(0xFFD9A8),
                            .glow = HEX_RGB(0xFFE58A),
                            .far_row = HEX_RGB(0xB573A2),
                            .near_row = HEX_RGB(0x8A5A9C),
                            .far_swells = HEX_RGB(0xE69BA8),
                            .near_swells = HEX_RGB(0xB878AC),
                            .front_swells = HEX_RGB(0x8C62A8),
                            .rock = HEX_RGB(0x9A6259),
                            .rock_core = HEX_RGB(0x5F3C50),
                            .turf = HEX_RGB(0x72D67C),
                            .flower = HEX_RGB(0xFFE58A)},
    [BACKDROP_FOREST] = {.zenith = HEX_RGB(0x14382E),
                         .sky = HEX_RGB(0x3F7A52),
                         .horizon = HEX_RGB(0xC9D98A),
                         .sun = HEX_RGB(0xFFF6B8),
                         .glow = HEX_RGB(0xF4FFA0),
                         .far_row = HEX_RGB(0x6FA065),
                         .near_row = HEX_RGB(0x356B4B),
                         .far_swells = HEX_RGB(0x9DBE74),
                         .near_swells = HEX_RGB(0x568C55),
                         .front_swells = HEX_RGB(0x34664A),
                         .rock = HEX_RGB(0xB98352),
                         .rock_core = HEX_RGB(0x7A4F43),
                         .turf = HEX_RGB(0x8BE060),
                         .flower = HEX_RGB(0xFFFFFF)},
    [BACKDROP_AURORA] = {.zenith = HEX_RGB(0x0E0F2A),
                         .sky = HEX_RGB(0x1C2244),
                         .horizon = HEX_RGB(0x3F4A63),
                         .sun = HEX_RGB(0x6BFFB0),
                         .glow = HEX_RGB(0xFFFFFF),
                         .far_row = HEX_RGB(0x2B3850),
                         .near_row = HEX_RGB(0x182538),
                         .far_swells = HEX_RGB(0x62657F),
                         .near_swells = HEX_RGB(0x4A4A68),
                         .front_swells = HEX_RGB(0x363450),
                         .rock = HEX_RGB(0x7A78A8),
                         .rock_core = HEX_RGB(0x484573),
                         .turf = HEX_RGB(0xE9EEFF),
                         .flower = HEX_RGB(0x9FE8FF)},
    [BACKDROP_CAVE] = {.zenith = HEX_RGB(0x1E1020),
                       .sky = HEX_RGB(0x45243A),
                       .horizon = HEX_RGB(0x9C5548),
                       .sun = HEX_RGB(0xFFB070),
                       .glow = HEX_RGB(0xFF9AD5),
                       .far_row = HEX_RGB(0x5E3042),
                       .near_row = HEX_RGB(0x6A3468),
                       .far_swells = HEX_RGB(0xB5684A),
                       .near_swells = HEX_RGB(0x7C4042),
                       .front_swells = HEX_RGB(0x552C3C),
                       .rock = HEX_RGB(0x8A7A9F),
                       .rock_core = HEX_RGB(0x4A3F68),
                       .turf = HEX_RGB(0xF2BE5C),
                       .flower = HEX_RGB(0xFFF1D6)},
    [BACKDROP_DESERT] = {.zenith = HEX_RGB(0x7A5470),
                         .sky = HEX_RGB(0xC98F7C),
                         .horizon = HEX_RGB(0xF7DCA0),
                         .sun = HEX_RGB(0xFFF8DC),
                         .glow = HEX_RGB(0xFFF8DC),
                         .far_row = HEX_RGB(0xC2957A),
                         .near_row = HEX_RGB(0x6F7F55),
                         .far_swells = HEX_RGB(0xEBC88E),
                         .near_swells = HEX_RGB(0xD2A872),
                         .front_swells = HEX_RGB(0xB08860),
                         .rock = HEX_RGB(0x8B7785),
                         .rock_core = HEX_RGB(0x54455F),
                         .turf = HEX_RGB(0xF0994A),
                         .flower = HEX_RGB(0xFFF1D6)},
    [BACKDROP_CITY] = {.zenith = HEX_RGB(0x11151F),
                       .sky = HEX_RGB(0x252C38),
                       .horizon = HEX_RGB(0x8A6A55),
                       .sun = HEX_RGB(0xF5F0DC),
                       .glow = HEX_RGB(0xFFD37A),
                       .far_row = HEX_RGB(0x3C3C48),
                       .near_row = HEX_RGB(0x1F222E),
                       .far_swells = HEX_RGB(0x6B5A58),
                       .near_swells = HEX_RGB(0x4A434C),
                       .front_swells = HEX_RGB(0x33313F),
                       .rock = HEX_RGB(0x8E8FA3),
                       .rock_core = HEX_RGB(0x53546B),
                       .turf = HEX_RGB(0xFFC94A),
                       .flower = HEX_RGB(0xFFF1D6)},
};

Color palette_sky(const Palette *palette, float depth) {
    float eased = depth * depth * (3 - 2 * depth);
    Color upper = color_mix(palette->zenith, palette->sky, depth * 1.9F);
    return color_mix(upper, palette->horizon, (eased - 0.4F) / 0.6F * depth);
}

Backdrop backdrop_of(const TileMap *map, Backdrop named) {
    if (named > BACKDROP_UNNAMED && named < BACKDROP_COUNT) return named;
    int32_t counts[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < map->width * map->height; i++) counts[map->cells[i]]++;
    int32_t ground = counts[TILE_SOLID] + counts[TILE_ONE_WAY];
    if (counts[TILE_ICE] * 3 > ground) return BACKDROP_AURORA;
    if (counts[TILE_SPIKES] > 0) return BACKDROP_CAVE;
    if (map->walls) return BACKDROP_CITY;
    if (counts[TILE_SLIME] > 0) return BACKDROP_DESERT; /* a green slime is lost in a forest */
    bool lively = counts[TILE_HILL] > 0 || counts[TILE_SPRING] * 20 > ground;
    return lively ? BACKDROP_FOREST : BACKDROP_MOUNTAINS;
}

Color color_lit(Color color, float share) {
    return color_mix(color, HEX_COLOR(0xFFFFFF), share);
}

Color color_shaded(Color color, float share) {
    return color_mix(color, THEME.ink, share);
}
