#include "sim/overlap.h"

#include "sim/fit.h"

static bool overlapped_at_start(const Tuning *tuning, const Mover *a, const Mover *b) {
    return int_abs(a->start.x - b->start.x) < tuning->body_width &&
           int_abs(a->start.y - b->start.y) < tuning->body_height;
}

/* The nudge that takes `newcomer` to the wall on `side` of `occupant`, or 0. */
static Fixed corner_nudge(const Grid *grid, const Mover *occupant, const Mover *newcomer,
                          int32_t side) {
    const Body *body = newcomer->body;
    Fixed distance = side * (occupant->body->x - body->x);
    if (!mover_is_flush(occupant, side) || side * body->vx <= 0) return 0;
    if (distance > grid->tuning->head_nudge) return 0;
    /* An overlap with a body that was only just put in the corner is new, too. */
    bool is_new =
        occupant->start.corner_ticks == 0 || !overlapped_at_start(grid->tuning, occupant, newcomer);
    bool ends_flush = grid_reach_x(grid, body->x, body->y, side * (distance + 1)).free == distance;
    return is_new && ends_flush ? side * distance : 0;
}

static bool claim_corner(const Grid *grid, Mover *occupant, const Mover *newcomer, int32_t side,
                         Fixed *nudges) {
    Fixed nudge = corner_nudge(grid, occupant, newcomer, side);
    if (nudge == 0) return false;
    nudges[newcomer->rank] = nudge;
    if (occupant->body->corner_ticks == 0) occupant->body->corner_ticks = 1;
    return true;
}

void overlap_claim_corners(Lineup *lineup) {
    if (!lineup->has_overlap) return;
    Fixed nudges[WORLD_MAX_BODIES];
    for (int32_t i = 0; i < lineup->count; i++) nudges[i] = 0;
    bool any = false;
    for (int32_t i = 0; i < lineup->contacts.count; i++) {
        Link link = lineup->contacts.at[i];
        if (link.gap >= 0) continue;
        any |= claim_corner(lineup->grid, link.left, link.right, -1, nudges);
        any |= claim_corner(lineup->grid, link.right, link.left, 1, nudges);
    }
    if (!any) return;
    for (int32_t i = 0; i < lineup->count; i++) {
        if (nudges[i] == 0) continue;
        mover_nudge(lineup->grid, lineup->movers[i], nudges[i]);
        lineup->movers[i]->body->corner_ticks = 0;
    }
    lineup_arrange(lineup);
}

/* How hard each body, by rank, is pressed toward one side. */
typedef struct {
    Fixed own[WORLD_MAX_BODIES];   /* by the bodies that it overlaps */
    Fixed total[WORLD_MAX_BODIES]; /* also through a chain of bodies that touch */
} Pressure;

static void report_row(Mover *mover, PushRow row) {
    if (mover->report->row != ROW_S2) mover->report->row = (uint8_t)row;
}

/* How far the overlap moves the body ahead toward `side`. */
static Fixed way_out(const Tuning *tuning, Hop hop, int32_t side) {
    Fixed depth = -hop.gap;
    if (depth <= 0) return 0;
    bool from_wall = mover_is_flush(hop.behind, -side);
    bool to_wall = mover_is_flush(hop.ahead, side);
    report_row(hop.ahead, from_wall || to_wall ? ROW_S2 : ROW_S1);
    if (to_wall) return 0;
    if (from_wall) return int_min(depth, tuning->body_width * 2 / 3);
    /* Halving alone takes a long row of bodies many seconds over its last pixel. */
    Fixed least = int_min(tuning->separate_least, tuning->body_width);
    return int_min(int_max((depth + 1) / 2, least), tuning->separate_speed);
}

static void find_pressure(const Lineup *lineup, int32_t side, Pressure *pressure) {
    for (int32_t i = 0; i < lineup->count; i++) pressure->own[i] = pressure->total[i] = 0;
    for (int32_t i = 0; i < lineup->contacts.count; i++) {
        Hop hop = links_hop(&lineup->contacts, i, side);
        Fixed *own = &pressure->own[hop.ahead->rank];
        Fixed *total = &pressure->total[hop.ahead->rank];
        *own = int_max(*own, way_out(lineup->grid->tuning, hop, side));
        *total = int_max(*total, int_max(*own, pressure->total[hop.behind->rank]));
    }
}

void overlap_separate(Lineup *lineup) {
    if (!lineup->has_overlap) return;
    Pressure leftward;
    Pressure rightward;
    find_pressure(lineup, -1, &leftward);
    find_pressure(lineup, 1, &rightward);
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        mover->wish = rightward.total[i] - leftward.total[i];
        mover->unaided = mover->wish > 0 ? rightward.own[i] : -leftward.own[i];
    }
    fit_moves(lineup);
    for (int32_t i = 0; i < lineup->count; i++) mover_advance(lineup->grid, lineup->movers[i]);
}
