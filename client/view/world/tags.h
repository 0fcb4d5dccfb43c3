/* tags.h: what is written over the players' heads. */
#pragma once

#include "view/world/cast.h"

/* Zero is a good start. */
typedef struct {
    float opacity[MATCH_SLOTS]; /* of each name */
    float lift[MATCH_SLOTS];    /* above its usual place, to be clear of the others; in units */
} Tags;

/* Names the players who are nearest to one's own, as many as stay readable, and flags one's own.
 * The names of bodies that touch are stacked. */
void tags_draw(Tags *tags, Painter *painter, const Lens *lens, const Shot *shot, const Cast *cast,
               int32_t marked_slot, float elapsed_s);

/* "YOU", or "P2" when several play on this machine. */
const char *tags_seat_label(const Shot *shot, int32_t seat);
