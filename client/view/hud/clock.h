/* clock.h: the top of the screen: the clock, two sides' scores, and what is going on. */
#pragma once

#include "view/hud/parts.h"

#define HUD_CORNER_WIDTH 260.0F

void hud_clock_draw(const HudFrame *frame);

/* The free room in the top right corner, at least HUD_CORNER_WIDTH wide. */
Rect hud_clock_corner(const HudFrame *frame);
