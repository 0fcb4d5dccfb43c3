/* scenery.h: the colours of a stage's sky and ground. What a map is made of picks them. */
#pragma once

#include "sim/tilemap.h"
#include "view/draw/geometry.h"

typedef enum {
    SCENERY_DUSK,
    SCENERY_MEADOW,
    SCENERY_FROST,
    SCENERY_EMBER,
    SCENERY_AUTUMN,
    SCENERY_COUNT,
} Scenery;

typedef struct {
    Color zenith, sky, horizon, sun;
    Color far_peaks, near_peaks;
    Color far_clouds, near_clouds, front_clouds;
    Color rock, rock_core, turf, flower;
    bool starry;
} Palette;

extern const Palette PALETTES[SCENERY_COUNT];

/* `depth` runs from 0 at the zenith to 1 at the horizon. */
Color palette_sky(const Palette *palette, float depth);

/* Reads the whole map. */
Scenery scenery_of(const TileMap *map);

/* Towards white, and towards the theme's ink. */
Color color_lit(Color color, float share);
Color color_shaded(Color color, float share);
