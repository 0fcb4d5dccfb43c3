/* rotation.h: the maps that a host plays in turn, and the ballot for the next one. */
#pragma once

#include "game/match.h"
#include "host/config.h"

enum { NO_ENTRY = -1 };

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

/* Returns the place of one of the rotation's own stages, and NO_ENTRY for any other. */
int32_t rotation_entry_of(const Rotation *rotation, const Stage *stage);

/* Offers the next few maps, if there is a choice, each with its mode if it has one. */
void rotation_offer(const Rotation *rotation, const HostConfig *config, Match *match);

/* Whether the ballot's last choice, which is always to play the same map again, has won. */
bool rotation_is_same_again(const Match *match);

/* Moves on to a choice of the ballot, and returns that map. */
const Stage *rotation_advance(Rotation *rotation, int32_t choice);
