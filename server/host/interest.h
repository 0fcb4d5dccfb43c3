/* interest.h: interest management, which chooses the bodies that a client is sent exactly.
 *
 * A client gets a coarse look of each body, which is enough to draw it. To predict its own
 * body through a shove, it must also simulate whoever it might touch, and that takes their exact
 * state and their inputs. So each snapshot carries those for the bodies that could reach the
 * client's own within the ticks that it predicts, and for any row of bodies that it stands in, as a
 * push passes along a whole row in one tick. If there are too many, the nearest win. If there are
 * fewer than INTEREST_SMALL_FIGHT, those that the player might aim a dash at make up the number.
 *
 * If everybody were sent exactly, each client's bandwidth and prediction time would grow with the
 * whole crowd. If nobody were, a client would walk through its opponents and be pulled back a round
 * trip later. A body that was chosen last time is favoured a little: otherwise one at the edge
 * would drop in and out, and be sent in full each time for lack of a baseline. */
#pragma once

#include "wire/culling.h"

enum { INTEREST_MAX = 31, INTEREST_SMALL_FIGHT = 3 };

/* A frame's bodies from left to right, so that a search looks only at those close by. */
typedef struct {
    const Frame *frame;
    const Tuning *tuning;
    int32_t count;
    int16_t bodies[WORLD_MAX_BODIES];
    int16_t places[WORLD_MAX_BODIES]; /* by body: where it is in `bodies` */
} InterestIndex;

/* The index starts zeroed, and borrows the frame and the tuning. Sorting starts from the last
 * order, which has hardly changed. */
void interest_index_update(InterestIndex *index, const Frame *frame, const Tuning *tuning);

typedef struct {
    int32_t own;           /* the body that the client steers */
    int32_t limit;         /* how many others to choose; at most INTEREST_MAX */
    int32_t horizon_ticks; /* how far the client predicts */
    const BodySet *before; /* the bodies that were chosen last time */
} InterestQuery;

/* Adds the client's own body and those of interest to it, or nothing if it is not on the stage. */
void interest_add(BodySet *set, const InterestIndex *index, const InterestQuery *query);

/* Where a client looks. */
typedef struct {
    Area area;
    const int32_t *own; /* the bodies that it steers, or NO_BODY */
    int32_t own_count;
    const BodySet *before; /* the bodies that were near last time */
} ViewQuery;

/* Adds the bodies in the area, and those in one of its size around each of the client's own, where
 * its camera is heading. It adds all if that would leave too few out to be worth culling. */
void interest_add_in_view(BodySet *set, const InterestIndex *index, const ViewQuery *query);
