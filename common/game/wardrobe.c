#include "game/wardrobe.h"

/* How many of the others wear each thing. */
typedef struct {
    int32_t colors[OUTFIT_COLORS + 1];
    int32_t patterns[OUTFIT_COLORS + 1][OUTFIT_PATTERNS];
    bool outfits[OUTFIT_COLORS + 1][OUTFIT_HATS + 1][OUTFIT_PATTERNS];
} Census;

_Static_assert(MATCH_SLOTS <= OUTFIT_COLORS * OUTFIT_HATS * OUTFIT_PATTERNS, "all can differ");

static Census count_others(const Scoreboard *board, int32_t slot) {
    Census census = {0};
    for (int32_t other = 0; other < MATCH_SLOTS; other++) {
        if (other == slot || !board->players[other].present) continue;
        Outfit worn = board->players[other].outfit;
        census.colors[worn.color]++;
        census.patterns[worn.color][worn.pattern]++;
        census.outfits[worn.color][worn.hat][worn.pattern] = true;
    }
    return census;
}

/* The lower the better. Each line counts for more than all those below it. */
static int64_t drawback(const Census *census, Outfit outfit, Outfit wish, Outfit usual) {
    const int64_t step = MATCH_SLOTS + 1;
    int64_t sum = wish.color != OUTFIT_ANY && outfit.color != wish.color;
    sum = sum * step + census->colors[outfit.color];
    sum = sum * step + (outfit.color != usual.color);
    sum = sum * step + (outfit.hat != usual.hat);
    return sum * step + census->patterns[outfit.color][outfit.pattern];
}

static Outfit best_free_outfit(const Census *census, Outfit wish, int32_t slot) {
    Outfit usual = outfit_completed(wish, slot), best = usual, it;
    int64_t least = INT64_MAX;
    for (it.color = 1; it.color <= OUTFIT_COLORS; it.color++) {
        for (it.hat = 1; it.hat <= OUTFIT_HATS; it.hat++) {
            for (it.pattern = 0; it.pattern < OUTFIT_PATTERNS; it.pattern++) {
                int64_t cost = drawback(census, it, wish, usual);
                if (census->outfits[it.color][it.hat][it.pattern] || cost >= least) continue;
                least = cost;
                best = it;
            }
        }
    }
    return best;
}

static void dress(const Wardrobe *wardrobe, Scoreboard *board, int32_t slot) {
    Census census = count_others(board, slot);
    board->players[slot].outfit = best_free_outfit(&census, wardrobe->wishes[slot], slot);
}

/* Whoever wears the colour plain without having asked for it, or NO_SLOT. */
static int32_t who_makes_way(const Wardrobe *wardrobe, const Scoreboard *board, int32_t color) {
    for (int32_t slot = 0; slot < MATCH_SLOTS && color != OUTFIT_ANY; slot++) {
        const PlayerCard *card = &board->players[slot];
        if (card->present && wardrobe->wishes[slot].color == OUTFIT_ANY &&
            card->outfit.color == color && card->outfit.pattern == 0)
            return slot;
    }
    return NO_SLOT;
}

void wardrobe_dress(Wardrobe *wardrobe, Scoreboard *board, int32_t slot, Outfit wish) {
    wardrobe->wishes[slot] = wish;
    int32_t other = who_makes_way(wardrobe, board, wish.color);
    if (other != NO_SLOT) board->players[other].outfit = (Outfit){0};
    dress(wardrobe, board, slot);
    if (other != NO_SLOT) dress(wardrobe, board, other);
}
