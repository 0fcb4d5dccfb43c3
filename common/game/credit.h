/* credit.h: which player scores when a body is rung out. */
#pragma once

#include "game/scoreboard.h"

/* Credit lapses when the body has been on the ground and out of contact for this long. */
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

/* Cancels all credit that a slot has, so that its next owner inherits none. */
void credit_forget(Credit credits[WORLD_MAX_BODIES], int32_t slot);
