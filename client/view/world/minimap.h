/* minimap.h: the whole stage in small, with its players, while the camera shows only a part. */
#pragma once

#include "view/world/cast.h"

/* Zero is a good start. It is for one stage. */
typedef struct {
    uint64_t tiles_key; /* 0 until the tiles have been hashed */
} Minimap;

/* Where it is drawn, in units: at the left, under the standings and clear of a phone's thumbs. */
Rect minimap_box(const TileMap *map);

void minimap_draw(Minimap *minimap, Painter *painter, const Lens *lens, const Shot *shot,
                  int32_t marked_slot);
