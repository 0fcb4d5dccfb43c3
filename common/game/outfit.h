/* outfit.h: what a player wears, and the emotes. All these numbers are in the protocol and in
 * replays: add to the end. */
#pragma once

#include <stdint.h>

enum { OUTFIT_ANY = 0, OUTFIT_COLORS = 8, OUTFIT_HATS = 12, OUTFIT_PATTERNS = 4 };

/* Colours and hats count from 1. OUTFIT_ANY leaves one open in a wish, and on a card it stands for
 * the slot's own. Nobody wishes for a pattern: it tells apart those who share a colour. */
typedef struct {
    int32_t color, hat;
    int32_t pattern; /* 0 is plain */
} Outfit;

/* Puts the slot's own in the place of whatever is open or out of range. The first 64 slots' own
 * outfits all differ, and are those of version 1. */
static inline Outfit outfit_completed(Outfit outfit, int32_t slot) {
    const uint32_t number = (uint32_t)slot, first_hats = 8;
    if (outfit.color < 1 || outfit.color > OUTFIT_COLORS)
        outfit.color = 1 + (int32_t)(number % OUTFIT_COLORS);
    if (outfit.hat < 1 || outfit.hat > OUTFIT_HATS)
        outfit.hat = 1 + (int32_t)((number + number / OUTFIT_COLORS) % first_hats);
    if (outfit.pattern < 0 || outfit.pattern >= OUTFIT_PATTERNS) outfit.pattern = 0;
    return outfit;
}

typedef enum { EMOTE_SMILE, EMOTE_LAUGH, EMOTE_CRY, EMOTE_RAGE, EMOTE_COUNT } Emote;
