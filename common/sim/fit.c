#include "sim/fit.h"

/* Each share comes from the moves as they were, so the order of the links does not matter. */
static void share_head_on_gaps(Lineup *lineup) {
    Fixed length[WORLD_MAX_BODIES];
    for (int32_t i = 0; i < lineup->count; i++) length[i] = int_abs(lineup->movers[i]->move);
    for (int32_t i = 0; i < lineup->link_count; i++) {
        Link link = lineup->links[i];
        int64_t slack = link_slack(lineup, link);
        int64_t from_left = length[link.left->rank];
        int64_t from_right = length[link.right->rank];
        int64_t closing = from_left + from_right;
        if (closing <= slack || link.left->wish <= 0 || link.right->wish >= 0) continue;
        link.left->move = int_min(link.left->move, (Fixed)(slack * from_left / closing));
        link.right->move = int_max(link.right->move, (Fixed)(-slack * from_right / closing));
    }
}

/* Runs against `side`, so that the move of the body ahead is final when it is read. */
static void stop_behind_others(Lineup *lineup, int32_t side) {
    for (int32_t i = lineup->link_count - 1; i >= 0; i--) {
        Hop hop = lineup_hop(lineup, i, side);
        Fixed room = hop.slack + int_max(side * hop.ahead->move, 0);
        if (side * hop.behind->move > room) hop.behind->move = side * room;
    }
}

static void pull_nobody(Lineup *lineup, int32_t side) {
    Fixed allowed[WORLD_MAX_BODIES];
    for (int32_t i = 0; i < lineup->count; i++)
        allowed[i] = int_max(side * lineup->movers[i]->unaided, 0);
    for (int32_t i = 0; i < lineup->link_count; i++) {
        Hop hop = lineup_hop(lineup, i, side);
        Fixed shove = int_min(side * hop.behind->move, allowed[hop.behind->rank]) - hop.slack;
        allowed[hop.ahead->rank] = int_max(allowed[hop.ahead->rank], shove);
    }
    for (int32_t i = 0; i < lineup->count; i++)
        if (side * lineup->movers[i]->move > allowed[i])
            lineup->movers[i]->move = side * allowed[i];
}

void fit_moves(Lineup *lineup) {
    for (int32_t i = 0; i < lineup->count; i++) mover_reach(lineup->grid, lineup->movers[i]);
    share_head_on_gaps(lineup);
    for (int32_t side = -1; side <= 1; side += 2) {
        stop_behind_others(lineup, side);
        pull_nobody(lineup, side);
    }
}

/* A body that was lifted in vain, because another is in the way, goes back down. */
static void advance(Lineup *lineup) {
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        mover_advance(lineup->grid, mover);
        if (mover->lift != 0 && mover->move == 0) {
            mover->body->y += mover->lift;
            mover->wish = 0;
        }
        mover->lift = 0;
    }
}

/* Lifts those that a ledge stops. Only they and their groups keep the rest of their wish. */
static bool lift_onto_ledges(Lineup *lineup) {
    bool any = false;
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        if (mover->wish == 0 || !mover_is_flush(mover, mover->wish)) continue;
        mover->lift = mover_ledge_lift(lineup->grid, mover, int_sign(mover->wish));
        mover->body->y -= mover->lift;
        any |= mover->lift != 0;
    }
    if (!any) return false;

    bool goes_on[WORLD_MAX_BODIES] = {false};
    for (int32_t i = 0; i < lineup->count; i++)
        if (lineup->movers[i]->lift != 0) goes_on[lineup->movers[i]->group] = true;
    for (int32_t i = 0; i < lineup->count; i++)
        if (!goes_on[lineup->movers[i]->group]) lineup->movers[i]->wish = 0;
    return true;
}

/* Whether two bodies were at one height, left it, and slipped past or into each other meanwhile. */
static bool slipped_by(const Tuning *tuning, const Mover *left, const Mover *right) {
    Fixed apart_in_y = (left->body->y + left->lift) - (right->body->y + right->lift);
    if (int_abs(apart_in_y) < tuning->body_height) return false;
    if (int_abs(left->start.y - right->start.y) >= tuning->body_height) return false;
    Fixed was = right->start.x - left->start.x;
    return was < 0 || right->body->x - left->body->x < int_min(was, tuning->body_width);
}

/* Lifting one of such a pair back would let it through the other within a single tick. */
static void refuse_lifts_through_bodies(Lineup *lineup) {
    for (int32_t i = 0; i < lineup->link_count; i++) {
        Link link = lineup->links[i];
        if (!slipped_by(lineup->grid->tuning, link.left, link.right)) continue;
        if (link.left->lift != 0) link.left->wish = 0;
        if (link.right->lift != 0) link.right->wish = 0;
    }
}

void fit_advance_over_ledges(Lineup *lineup) {
    advance(lineup);
    /* This ends: in each round a lifted body crosses into a new column, or gives up. */
    while (lift_onto_ledges(lineup)) {
        lineup_arrange(lineup);
        refuse_lifts_through_bodies(lineup);
        fit_moves(lineup);
        advance(lineup);
        lineup_arrange(lineup);
    }
}
