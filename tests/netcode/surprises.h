/* surprises.h: finds what caused each correction of a guest's own body, and adds up the pixels.
 *
 * A correction is blamed on the nearest neighbour whose inputs were other than had been guessed,
 * and on the first of its inputs that was. */
#pragma once

#include "netcode/rig.h"

typedef enum {
    SURPRISE_SIDE, /* the neighbour turned, started or stopped */
    SURPRISE_JUMP,
    SURPRISE_JUMP_RELEASE,
    SURPRISE_DASH, /* or a backstep */
    SURPRISE_DROP,
    SURPRISE_NEWCOMER, /* all guesses were right, but a body had not been among the neighbours */
    SURPRISE_OTHER,    /* such as a late input of one's own */
    SURPRISE_COUNT,
} Surprise;

extern const char *const SURPRISE_NAMES[SURPRISE_COUNT];

typedef struct Surprises Surprises;

Surprises *surprises_create(const Rig *rig);
void surprises_destroy(Surprises *surprises);

/* Call it for each frame. */
void surprises_see_frame(Surprises *surprises, const Guest *guest);

double surprises_px(const Surprises *surprises, Surprise cause);
