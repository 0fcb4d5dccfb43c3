/* wardrobe.h: dresses the players as they wish, and so that no two look the same.
 *
 * A wish is granted even if somebody has made it before: the later player gets a pattern as well.
 * Only when the patterns run out does that player get another hat, and then another colour. Those
 * who have left their colour open, as bots do, make way for one who asks for it. */
#pragma once

#include "game/scoreboard.h"

typedef struct {
    Outfit wishes[MATCH_SLOTS];
} Wardrobe;

/* For a slot that is in use. Call it with an open wish for each newcomer. */
void wardrobe_dress(Wardrobe *wardrobe, Scoreboard *board, int32_t slot, Outfit wish);
