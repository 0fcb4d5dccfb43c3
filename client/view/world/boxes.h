/* boxes.h: the overlay that shows what the rules see: boxes, speeds and rows of the push table. */
#pragma once

#include "view/world/cast.h"

void boxes_draw(Painter *painter, const Lens *lens, const Shot *shot, int32_t marked_slot);
