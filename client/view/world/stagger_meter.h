/* stagger_meter.h: a bar under each player's feet, which fills with the dashes that it has taken.
 */
#pragma once

#include "view/world/cast.h"

/* A body whose count is 0 or not known has none. */
void stagger_meters_draw(Painter *painter, const Lens *lens, const Shot *shot);
