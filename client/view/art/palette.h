/* palette.h: the colours of a stage's sky and ground, for each backdrop. */
#pragma once

#include "maps/stage.h"
#include "view/draw/geometry.h"

typedef struct {
    Color zenith, sky, horizon, sun;
    Color glow; /* of small lights */
    Color far_row, near_row;
    Color far_swells, near_swells, front_swells;
    Color rock, rock_core, turf, flower;
} Palette;

extern const Palette PALETTES[BACKDROP_COUNT];

/* `depth` runs from 0 at the zenith to 1 at the horizon. */
Color palette_sky(const Palette *palette, float depth);

/* `named`, or if that is BACKDROP_UNNAMED, one that suits the tiles, for which it reads them all.
 * Everything else in the view takes only a backdrop that came from here. */
Backdrop backdrop_of(const TileMap *map, Backdrop named);

/* Towards white, and towards the theme's ink. */
Color color_lit(Color color, float share);
Color color_shaded(Color color, float share);
