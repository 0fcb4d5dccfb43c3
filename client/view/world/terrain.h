/* terrain.h: draws the tiles that are in view, and the hill. */
#pragma once

#include "view/art/palette.h"
#include "view/world/lens.h"
#include "view/world/shot.h"

enum { TERRAIN_MAX_HILLS = 8 };

/* Facts that need a pass over the whole map, so they are found once for each map. */
typedef struct {
    Backdrop backdrop;
    TileRect stand_in; /* the hill of a map that marks none; see hill_stand_in */
    int32_t hill_count;
    TileRect hills[TERRAIN_MAX_HILLS]; /* the bounds of each; further hills get no emblem */
} Terrain;

Terrain terrain_survey(const TileMap *map, Backdrop backdrop);

void terrain_draw(const Terrain *terrain, Painter *painter, const Lens *lens, const Shot *shot,
                  double seconds);

/* In the stage's pixels. */
Rect terrain_hill_box(const Terrain *terrain, const Shot *shot, int32_t hill);

/* The colour of whoever holds the hill. It flashes while the hill is contested. */
Color terrain_hill_color(const Shot *shot, double seconds);

/* A crown, about `size` units wide. */
void paint_crown(Painter *painter, Point middle, float size, Color color);
