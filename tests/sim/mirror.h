/* mirror.h: a world seen in a mirror, or with its bodies in other slots, that must behave alike. */
#pragma once

#include "sim/world.h"

enum { TWIN_MAX_CELLS = 4096 };

typedef struct {
    World world;
    uint8_t cells[TWIN_MAX_CELLS];
    StepReport report;
    bool mirrored;
    int32_t slots[WORLD_MAX_BODIES]; /* where each body of the original is */
} Twin;

/* Slot n of the original becomes slot (n * stride + 7) mod WORLD_MAX_BODIES. A stride of
 * WORLD_MAX_BODIES - 1 reverses the order; any that is odd and no multiple of 5 will do. */
void twin_copy(Twin *twin, const World *original, bool mirrored, int32_t stride);

/* `inputs` are the original's. */
void twin_step(Twin *twin, const Input *inputs);

/* The first slot of the original whose body or report differs from its twin's, or NO_BODY. */
int32_t twin_find_difference(const Twin *twin, const World *original, const StepReport *report);
