/* mover.h: one body during one tick, and its moves against the tiles. Private to the simulation. */
#pragma once

#include "sim/drive.h"
#include "sim/report.h"

typedef struct Mover Mover;

struct Mover {
    Body *body;
    BodyReport *report;
    Body start; /* as the tick began */
    int16_t slot;
    int16_t rank;   /* its place in the lineup, from the left */
    int16_t group;  /* the rank of the member that stands for its group */
    bool airborne;  /* after the move in y */
    unsigned floor; /* the traits of what it then rests on, or 0 */
    Flush flush;
    bool spiked;
    Fixed spiked_x, spiked_y; /* where it first touched them */

    /* One sideways move, from its plan to its end. */
    Fixed wish;    /* how far the rules would move it */
    Fixed unaided; /* how far it would go with nobody behind it */
    Fixed move;    /* how far it can go */
    Reach reach;   /* how much of the wish the tiles allow */
    Fixed allowed; /* the length of `unaided`, or of a longer shove from behind */
    Fixed lift;    /* by which it is raised to try a ledge */
    const Mover *pusher;
};

/* Drives the body from its state in `start`, and moves it in y. */
void mover_drive_and_fall(const Grid *grid, Mover *mover, Input input, bool idle);

/* Moves it sideways by `distance`, which no wall may obstruct. */
void mover_nudge(const Grid *grid, Mover *mover, Fixed distance);

/* Sets `move` to as much of `wish` as the tiles allow. */
static inline void mover_reach(const Grid *grid, Mover *mover) {
    mover->reach = (Reach){0, 0};
    if (mover->wish != 0)
        mover->reach = grid_reach_x(grid, mover->body->x, mover->body->y, mover->wish);
    mover->move = int_sign(mover->wish) * mover->reach.free;
}

/* Makes the move, and takes it off `wish` and `unaided`. */
void mover_advance(const Grid *grid, Mover *mover);

static inline bool mover_is_flush(const Mover *mover, int32_t side) {
    return side < 0 ? mover->flush.left : mover->flush.right;
}

/* The lift that takes it onto the block that it is flush with on `side`, or 0. */
Fixed mover_ledge_lift(const Grid *grid, const Mover *mover, int32_t side);

/* Ends the tick: speeds against faces, standing, springs and spikes. */
void mover_settle(const Grid *grid, Mover *mover);
