/* hud_clock.h: the top of the screen: the clock, two sides' scores, and what is going on. */
#pragma once

#include "view/hud_parts.h"

#define HUD_CLOCK_HEIGHT 58.0F
#define HUD_NEWS_WIDTH 380.0F /* the most that the line under the clock takes */

void hud_clock_draw(const HudFrame *frame);

/* How wide it is in the middle of the top row. */
float hud_clock_width(const HudFrame *frame);
