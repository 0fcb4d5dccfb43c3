/* credit.h: who is to thank when a body is rung out. */
#pragma once

#include "game/scoreboard.h"

enum { CREDIT_LAPSE_S = 2 };

typedef struct {
    bool pushed;        /* by any player, so that a fall is not the body's own fault */
    int32_t by_slot;    /* the last opponent to move it, or NO_SLOT */
    int32_t calm_ticks; /* on the ground and out of contact since then */
} Credit;

static const Credit NO_CREDIT = {.by_slot = NO_SLOT};

/* The indices of the bodies that are present. */
typedef struct {
    int32_t count;
    int16_t bodies[WORLD_MAX_BODIES];
} BodyList;

/* Call after each step. */
void credit_update(Credit credits[WORLD_MAX_BODIES], const World *world, const StepReport *report,
                   const Scoreboard *board, const BodyList *list);

/* Takes back all that a slot is owed, so that its next owner inherits nothing. */
void credit_forget(Credit credits[WORLD_MAX_BODIES], int32_t slot);
