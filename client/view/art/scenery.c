#include "view/art/scenery.h"

#include "view/draw/theme.h"

const Palette PALETTES[SCENERY_COUNT] = {
    [SCENERY_DUSK] = {.zenith = HEX_RGB(0x2A2262),
                      .sky = HEX_RGB(0x7A4E9F),
                      .horizon = HEX_RGB(0xF9A08C),
                      .sun = HEX_RGB(0xFFD9A8),
                      .far_peaks = HEX_RGB(0xB573A2),
                      .near_peaks = HEX_RGB(0x8A5A9C),
                      .far_clouds = HEX_RGB(0xE69BA8),
                      .near_clouds = HEX_RGB(0xB878AC),
                      .front_clouds = HEX_RGB(0x8C62A8),
                      .rock = HEX_RGB(0x9A6259),
                      .rock_core = HEX_RGB(0x5F3C50),
                      .turf = HEX_RGB(0x72D67C),
                      .flower = HEX_RGB(0xFFE58A),
                      .starry = true},
    [SCENERY_MEADOW] = {.zenith = HEX_RGB(0x23559E),
                        .sky = HEX_RGB(0x4C9BCB),
                        .horizon = HEX_RGB(0xC9EBDD),
                        .sun = HEX_RGB(0xFFF6CF),
                        .far_peaks = HEX_RGB(0x86BFD0),
                        .near_peaks = HEX_RGB(0x5FA0BC),
                        .far_clouds = HEX_RGB(0xC4E5E8),
                        .near_clouds = HEX_RGB(0x97C8DE),
                        .front_clouds = HEX_RGB(0x6FA6D2),
                        .rock = HEX_RGB(0xB98352),
                        .rock_core = HEX_RGB(0x7A4F43),
                        .turf = HEX_RGB(0x5CCB62),
                        .flower = HEX_RGB(0xFFFFFF)},
    [SCENERY_FROST] = {.zenith = HEX_RGB(0x12153F),
                       .sky = HEX_RGB(0x24407C),
                       .horizon = HEX_RGB(0x4FB3B4),
                       .sun = HEX_RGB(0xDDF3F5),
                       .far_peaks = HEX_RGB(0x3C7AA0),
                       .near_peaks = HEX_RGB(0x2C548A),
                       .far_clouds = HEX_RGB(0x569DB6),
                       .near_clouds = HEX_RGB(0x3F71A2),
                       .front_clouds = HEX_RGB(0x33508C),
                       .rock = HEX_RGB(0x7A78A8),
                       .rock_core = HEX_RGB(0x484573),
                       .turf = HEX_RGB(0xE9EEFF),
                       .flower = HEX_RGB(0x9FE8FF),
                       .starry = true},
    [SCENERY_EMBER] = {.zenith = HEX_RGB(0x33194A),
                       .sky = HEX_RGB(0x763569),
                       .horizon = HEX_RGB(0xF2936B),
                       .sun = HEX_RGB(0xFFCB7D),
                       .far_peaks = HEX_RGB(0x9A4A6C),
                       .near_peaks = HEX_RGB(0x713864),
                       .far_clouds = HEX_RGB(0xCB7575),
                       .near_clouds = HEX_RGB(0x985070),
                       .front_clouds = HEX_RGB(0x733A66),
                       .rock = HEX_RGB(0x73648F),
                       .rock_core = HEX_RGB(0x41365F),
                       .turf = HEX_RGB(0xF2BE5C),
                       .flower = HEX_RGB(0xFFF1D6),
                       .starry = true},
    [SCENERY_AUTUMN] = {.zenith = HEX_RGB(0x1F3F63),
                        .sky = HEX_RGB(0x4A8C96),
                        .horizon = HEX_RGB(0xF6D59A),
                        .sun = HEX_RGB(0xFFF0C2),
                        .far_peaks = HEX_RGB(0x93AFA0),
                        .near_peaks = HEX_RGB(0x6A948F),
                        .far_clouds = HEX_RGB(0xE3D2A6),
                        .near_clouds = HEX_RGB(0xA9B8A2),
                        .front_clouds = HEX_RGB(0x6F9794),
                        .rock = HEX_RGB(0x8B7785),
                        .rock_core = HEX_RGB(0x54455F),
                        .turf = HEX_RGB(0xF0994A),
                        .flower = HEX_RGB(0xFFF1D6)},
};

Color palette_sky(const Palette *palette, float depth) {
    float eased = depth * depth * (3 - 2 * depth);
    Color upper = color_mix(palette->zenith, palette->sky, depth * 1.9F);
    return color_mix(upper, palette->horizon, (eased - 0.4F) / 0.6F * depth);
}

Scenery scenery_of(const TileMap *map) {
    int32_t counts[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < map->width * map->height; i++) counts[map->cells[i]]++;
    int32_t ground = counts[TILE_SOLID] + counts[TILE_ONE_WAY];
    if (counts[TILE_ICE] * 3 > ground) return SCENERY_FROST;
    if (counts[TILE_SPIKES] > 0 || map->walls) return SCENERY_EMBER;
    if (counts[TILE_HILL] > 0) return SCENERY_AUTUMN;
    bool lively = counts[TILE_SLIME] > 0 || counts[TILE_SPRING] * 20 > ground;
    return lively ? SCENERY_MEADOW : SCENERY_DUSK;
}

Color color_lit(Color color, float share) {
    return color_mix(color, HEX_COLOR(0xFFFFFF), share);
}

Color color_shaded(Color color, float share) {
    return color_mix(color, THEME.ink, share);
}
