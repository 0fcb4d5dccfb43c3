/* rotation.h: the maps that a host plays in turn, and the ballot for the next one. */
#pragma once

#include "game/match.h"
#include "maps/stage.h"

/* Zeroed, it is empty. */
typedef struct {
    Stage *stages;
    int32_t size;
    int32_t next; /* the ballot's first choice */
} Rotation;

bool rotation_init(Rotation *rotation, const Stage *stages, int32_t size, Error *error);
void rotation_free(Rotation *rotation);
bool rotation_equal(const Rotation *a, const Rotation *b);
bool rotation_same_stage(const Stage *a, const Stage *b);

/* Offers the next few maps, if there is a choice. */
void rotation_offer(const Rotation *rotation, Match *match);

/* Moves on to a choice of the ballot, and returns that map. */
const Stage *rotation_advance(Rotation *rotation, int32_t choice);
