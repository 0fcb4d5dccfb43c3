/* board.h: the whole scoreboard, in pages. */
#pragma once

#include "view/hud/parts.h"

void board_draw(const HudFrame *frame);
