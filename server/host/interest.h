/* interest.h: which bodies a client needs exactly, to predict its own. */
#pragma once

#include "wire/frame.h"

enum { INTEREST_MAX = 31 };

/* A frame's bodies from left to right, so that a search looks only at those close by. */
typedef struct {
    const Frame *frame;
    const Tuning *tuning;
    int32_t count;
    int16_t bodies[WORLD_MAX_BODIES];
    int16_t places[WORLD_MAX_BODIES]; /* by body: where it is in `bodies` */
} InterestIndex;

/* Start it zeroed. It borrows both, and starts from the last order, which has hardly changed. */
void interest_index_update(InterestIndex *index, const Frame *frame, const Tuning *tuning);

typedef struct {
    int32_t own;
    int32_t limit;         /* on the others; at most INTEREST_MAX */
    int32_t horizon_ticks; /* how far the client predicts */
    const BodySet *before; /* are favoured, as a body costs most when it enters */
} InterestQuery;

/* Adds the own body, and the nearest of those that could touch it in time or that stand in one
 * queue with it, as a push goes right through a queue. */
void interest_add(BodySet *set, const InterestIndex *index, const InterestQuery *query);
