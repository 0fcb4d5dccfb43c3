/* script.h: what each body of a scenario holds at each tick. */
#pragma once

#include "sim/world.h"

#include <stddef.h>

/* A set of controls: the Button bits, then a bit for each step of the stick to the left and right.
 */
typedef uint16_t ControlSet;

enum { BUTTON_COUNT = 4, CONTROL_COUNT = BUTTON_COUNT + 2 * MOVE_FULL };

typedef struct {
    Tick tick;
    int16_t slot;
    int16_t change; /* 1 where a hold starts, and -1 after it ends */
    ControlSet controls;
} Cue;

/* Start zeroed. Holds may overlap and come in any order, but all before the first script_play. */
typedef struct {
    Cue *cues;
    size_t count, capacity, played;
    int32_t holds[WORLD_MAX_BODIES][CONTROL_COUNT]; /* how many now hold each control */
    Input inputs[WORLD_MAX_BODIES];
} Script;

/* `move` is not 0. */
ControlSet script_stick(int32_t move);

/* Returns false without memory. */
bool script_hold(Script *script, int32_t slot, Tick first, Tick last, ControlSet controls);

/* Brings `inputs` to `tick`, which counts up from 1. */
void script_play(Script *script, Tick tick);

void script_free(Script *script);
