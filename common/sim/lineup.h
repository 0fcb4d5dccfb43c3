/* lineup.h: the bodies in order of x, and which of them are neighbours. Private to the simulation.
 *
 * Two bodies are linked when, at some height, no other body is between them. Keeping every linked
 * pair apart keeps all pairs apart, and there are at most three links for each body, even in a
 * heap. Links are sorted by their right body. So a pass from the first link to the last carries a
 * value rightward through whole chains, and a pass from the last to the first carries one leftward.
 */
#pragma once

#include "sim/mover.h"

enum { LINEUP_MAX_LINKS = 3 * WORLD_MAX_BODIES };

/* Sharing an odd gap leaves this much of it, so it counts as contact. */
enum { TOUCHING_GAP = 1 };

typedef struct {
    Mover *left, *right;
} Link;

typedef struct {
    const Grid *grid;
    Tick tick;
    int32_t count, link_count;
    Mover *movers[WORLD_MAX_BODIES];
    Link links[LINEUP_MAX_LINKS];
} Lineup;

/* Sorts `movers` and links them. The order does not depend on slots, and is exactly reversed in a
 * mirrored world. Links stay true until a body changes its y or is nudged. */
void lineup_arrange(Lineup *lineup);

/* Negative for an overlap. */
static inline Fixed link_gap(const Lineup *lineup, Link link) {
    return link.right->body->x - link.left->body->x - lineup->grid->tuning->body_width;
}

/* How much closer the two may come: 0 when they touch or overlap. */
static inline Fixed link_slack(const Lineup *lineup, Link link) {
    Fixed gap = link_gap(lineup, link);
    return gap > TOUCHING_GAP ? gap : 0;
}

/* A link as a body that moves toward one side meets it. */
typedef struct {
    Mover *behind, *ahead;
    Fixed slack;
} Hop;

/* The link at `index` of a pass that runs toward `side`. */
static inline Hop lineup_hop(const Lineup *lineup, int32_t index, int32_t side) {
    Link link = lineup->links[side > 0 ? index : lineup->link_count - 1 - index];
    Fixed slack = link_slack(lineup, link);
    return side > 0 ? (Hop){link.left, link.right, slack} : (Hop){link.right, link.left, slack};
}
