/* twist.h: the changes to the tuning and the tiles that make each round of a party different. */
#pragma once

#include "sim/rng.h"
#include "sim/world.h"

/* A twist's number is its place in TWISTS. The numbers are in the protocol and in replays. */
typedef uint32_t Twist;
enum { TWIST_NONE, TWIST_COUNT = 13, TWIST_MAX_CHANGES = 5 };

/* A tuning key becomes `percent` of its value plus `added`, as far as its range allows. So a twist
 * suits any tuning. */
typedef struct {
    size_t offset; /* in Tuning; 0 ends a list, as the tick rate never changes within a match */
    int32_t percent, added;
    bool is_speed; /* `max_speed` rises, if it would otherwise undo the change */
} TwistChange;

typedef struct {
    const char *title; /* such as "Low gravity" */
    const char *hint;  /* one short sentence, with no full stop */
    TwistChange changes[TWIST_MAX_CHANGES];
    /* What rock becomes in the left half of the map, unless this is TILE_EMPTY. The right half gets
     * its mirror image. */
    Tile floor;
} TwistRule;

extern const TwistRule TWISTS[TWIST_COUNT];

/* Changes both in place. Returns false, and changes nothing, if a spawn would then lack room, or if
 * the twist is to change the floor and little of that is rock. */
bool twist_apply(Twist twist, TileMap *map, Tuning *tuning);

/* The twists that have not been played lately. Zeroed, it is ready for use. */
typedef struct {
    int32_t left;
    Twist twists[TWIST_COUNT - 1];
} TwistDeck;

/* Applies a random twist that fits, and repeats none before the others have had their turn. Returns
 * TWIST_NONE if none fits. */
Twist twist_deal(TwistDeck *deck, Rng *rng, TileMap *map, Tuning *tuning);
