#include "sim/fit.h"

/* A link is tight if the moves would close more than its gap. No other link can limit a move. */
static void find_tight_links(const Lineup *lineup, Links *tight) {
    int32_t count = 0;
    for (int32_t i = 0; i < lineup->links.count; i++) {
        const Link *link = &lineup->links.at[i];
        tight->at[count] = *link;
        count += int_max(link->left->move, 0) - int_min(link->right->move, 0) > link_slack(link);
    }
    tight->count = count;
}

/* Each share comes from `reach`, not `move`, so the order of the links does not matter. */
static void share_head_on_gaps(const Links *tight) {
    for (int32_t i = 0; i < tight->count; i++) {
        const Link *link = &tight->at[i];
        if (link->left->wish <= 0 || link->right->wish >= 0) continue;
        int64_t slack = link_slack(link);
        Fixed from_left = link->left->reach.free;
        Fixed from_right = link->right->reach.free;
        Fixed closing = from_left + from_right;
        link->left->move = int_min(link->left->move, (Fixed)(slack * from_left / closing));
        link->right->move = int_max(link->right->move, (Fixed)(-slack * from_right / closing));
    }
}

/* Runs against `side`, so that the move of the body ahead is final when it is read. */
static inline void stop_behind_others(const Links *tight, int32_t side) {
    for (int32_t i = tight->count - 1; i >= 0; i--) {
        Hop hop = links_hop(tight, i, side);
        Fixed room = hop.slack + int_max(side * hop.ahead->move, 0);
        hop.behind->move = side * int_min(side * hop.behind->move, room);
    }
}

/* Lets each body go as far as the one behind it shoves it, along whole chains. */
static inline void pass_on_shoves(const Links *tight, int32_t side) {
    for (int32_t i = 0; i < tight->count; i++) {
        Hop hop = links_hop(tight, i, side);
        Fixed shove = int_min(side * hop.behind->move, hop.behind->allowed) - hop.slack;
        hop.ahead->allowed = int_max(hop.ahead->allowed, shove);
    }
}

void fit_moves(Lineup *lineup) {
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        mover_reach(lineup->grid, mover);
        mover->allowed = int_max(int_sign(mover->wish) * mover->unaided, 0);
    }
    Links tight;
    find_tight_links(lineup, &tight);
    share_head_on_gaps(&tight);
    stop_behind_others(&tight, -1);
    stop_behind_others(&tight, 1);
    pass_on_shoves(&tight, -1);
    pass_on_shoves(&tight, 1);
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        mover->move = int_clamp(mover->move, -mover->allowed, mover->allowed);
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

/* Whether their boxes overlap in y, counting the place that a lifted body may be put back to. */
static bool share_a_height(const Tuning *tuning, const Mover *a, const Mover *b) {
    Fixed below = b->body->y - a->body->y;
    return below < tuning->body_height + a->lift && -below < tuning->body_height + b->lift;
}

/* Links will not do here: in a heap, a third body may hide the one that it slipped by. */
static bool slipped_by_anyone(const Lineup *lineup, const Mover *mover, int32_t side) {
    const Tuning *tuning = lineup->grid->tuning;
    for (int32_t rank = mover->rank + side; rank >= 0 && rank < lineup->count; rank += side) {
        const Mover *left = side > 0 ? mover : lineup->movers[rank];
        const Mover *right = side > 0 ? lineup->movers[rank] : mover;
        if (right->body->x - left->body->x > lineup->horizon) break;
        if (share_a_height(tuning, left, right) && slipped_by(tuning, left, right)) return true;
    }
    return false;
}

/* Two bodies can pass while a fall has them at different heights. If a ledge then lifted one back,
 * it would have gone through the other within a single tick, so it stops instead. */
static void refuse_lifts_through_bodies(Lineup *lineup) {
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        if (mover->lift == 0) continue;
        if (slipped_by_anyone(lineup, mover, -1) || slipped_by_anyone(lineup, mover, 1))
            mover->wish = 0;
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
    lineup_measure(lineup);
}
