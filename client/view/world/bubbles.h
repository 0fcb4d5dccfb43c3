/* bubbles.h: the emotes over the bodies. */
#pragma once

#include "view/world/cast.h"

/* They go over the name tags. */
void bubbles_draw(Painter *painter, const Lens *lens, const Shot *shot, const Cast *cast);
