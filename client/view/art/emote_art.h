/* emote_art.h: an emote, as a face in a speech bubble. */
#pragma once

#include "game/outfit.h"
#include "view/draw/painter.h"

#define EMOTE_SHOWN_S 2.0F

/* The tip of the bubble's tail is at `tip`. It hops in at first, and is gone from EMOTE_SHOWN_S. */
void paint_emote(Painter *painter, Point tip, float height, Emote emote, float age_s);

/* What it says, for where there is no body to show it over. Both take any number. */
const char *emote_words(Emote emote);
