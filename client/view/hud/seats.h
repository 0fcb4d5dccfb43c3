/* seats.h: the bottom row: a card for each local player, or whom a spectator is watching. */
#pragma once

#include "view/hud/parts.h"

typedef struct {
    bool cooling;
    float ready_flash; /* 1 when the dash has just come back, falling to 0 */
    float score_flash; /* likewise, when the player has rung somebody out */
} SeatCard;

/* Start with zeroes. */
typedef struct {
    SeatCard seats[MAX_SEATS];
} SeatCards;

void seat_cards_ring_out(SeatCards *cards, const Scene *scene, const Cue *ring_out);
void seat_cards_update(SeatCards *cards, const Scene *scene, float elapsed_s);
void seat_cards_draw(const SeatCards *cards, const HudFrame *frame);

/* Where the card is while there is only one. */
Rect seat_cards_lone_card(const HudFrame *frame);

/* The row above the cards, which holds hints or a word to those who wait. */
Rect seat_cards_row_above(const HudFrame *frame);
