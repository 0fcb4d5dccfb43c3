/* nearby.h: which bodies a client needs exactly, to predict its own. */
#pragma once

#include "wire/frame.h"

enum { NEARBY_MAX = 12 };

/* A frame's bodies from left to right, so that a search looks only at those close by. */
typedef struct {
    const Frame *frame;
    const Tuning *tuning;
    int32_t count;
    int16_t bodies[WORLD_MAX_BODIES];
    int16_t places[WORLD_MAX_BODIES]; /* by body: where it is in `bodies` */
} Neighbourhood;

/* Start it zeroed. It borrows both, and starts from the last order, which has hardly changed. */
void nearby_survey(Neighbourhood *all, const Frame *frame, const Tuning *tuning);

/* Adds `own`, and the nearest bodies that could reach it within `horizon_ticks`. Those in `before`
 * are favoured, as a body that stays costs less than one that comes and goes. */
void nearby_add(BodySet *set, const Neighbourhood *all, int32_t own, const BodySet *before,
                int32_t horizon_ticks);
