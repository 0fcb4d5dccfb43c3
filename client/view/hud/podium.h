/* podium.h: the players of a result: the podium, and the list of everybody. */
#pragma once

#include "view/hud/placings.h"

/* A longer list takes the podium's room, and one of over 64 turns its own pages. */
void podium_draw(const HudFrame *frame, Rect box, const Placings *everybody);
