#include "sim/conveyor.h"

#include "sim/fit.h"

void conveyor_carry(Lineup *lineup) {
    const Grid *grid = lineup->grid;
    /* Links reach only far enough for a move of a body's width. */
    Fixed speed = int_min(grid->tuning->conveyor_speed, grid->tuning->body_width);
    bool any = false;
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        int32_t side =
            !!(mover->floor & TRAIT_CARRIES_RIGHT) - !!(mover->floor & TRAIT_CARRIES_LEFT);
        mover->wish = mover->unaided = side * speed;
        any |= side != 0;
    }
    if (!any) return;
    lineup_arrange(lineup);
    fit_moves(lineup);
    for (int32_t i = 0; i < lineup->count; i++) mover_advance(grid, lineup->movers[i]);
}
