/* banner.h: large words in the middle: the countdown, a round's end, a pause, a lost link. */
#pragma once

#include "view/hud/parts.h"

void banner_draw_phase(const HudFrame *frame);
void banner_draw_pause(const HudFrame *frame);
void banner_draw_reconnecting(const HudFrame *frame);
