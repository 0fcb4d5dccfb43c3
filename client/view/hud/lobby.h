/* lobby.h: what a lobby shows in the place of the clock and the standings: who is here and ready,
 * what will be played, and how others join. It keeps to the top edge, as people play below it. */
#pragma once

#include "view/hud/parts.h"

/* The HUD leaves this much of the top right corner to the caller's buttons. */
#define LOBBY_BUTTONS_HEIGHT 170.0F

static inline bool hud_shows_lobby(const HudFrame *frame) {
    return frame->status->in_lobby && frame->options->room && frame->options->room->is_known;
}

void lobby_draw(const HudFrame *frame);
