/* markers.h: signs at the edge of the picture for what is beyond it. */
#pragma once

#include "view/world/terrain.h"

/* Points to one's own players and `marked_slot`, to the hills, and to the nearest others. */
void markers_draw(Painter *painter, const Lens *lens, const Shot *shot, const Terrain *terrain,
                  int32_t marked_slot, double seconds);
