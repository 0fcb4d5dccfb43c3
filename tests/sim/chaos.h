/* chaos.h: seeded random worlds and inputs. It needs only the simulation and libc. */
#pragma once

#include "sim/rng.h"
#include "sim/world.h"

enum { CHAOS_MAX_SIDE = 24 };

typedef struct {
    Rng rng;
    World world;
    uint8_t cells[CHAOS_MAX_SIDE * CHAOS_MAX_SIDE];
    Input inputs[WORLD_MAX_BODIES];
    StepReport report;
    int32_t body_count; /* they are in the first slots */
} Chaos;

/* Like `default`, but tests can count on it to stay as it is. */
Tuning chaos_steady_tuning(void);

/* Every key is anywhere in its range, and often at an end of it. In this and the next, keys that
 * came after `rules_version` keep their classic values. */
Tuning chaos_extreme_tuning(Rng *rng, int32_t rules_version);

/* Odd sizes, and speeds from a crawl to several tiles a tick, but one that can be played. */
Tuning chaos_playable_tuning(Rng *rng, int32_t rules_version);

/* Makes a random map with every rule that a 1.0 tile has, and no bodies yet. */
void chaos_start(Chaos *chaos, uint64_t seed, const Tuning *tuning);

/* Puts each of the first `body_count` bodies that is absent or lost somewhere with room, often on
 * top of another, and changes some inputs. */
void chaos_stir(Chaos *chaos);

/* Turns some of the map into the tiles of rules version 2. */
void chaos_add_later_tiles(Chaos *chaos);
