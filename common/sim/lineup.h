/* lineup.h: the bodies in order of x, and which of them are neighbours. Private to the simulation.
 *
 * Two bodies are linked when they are near and, at some height, no other body is between them.
 * Keeping every linked pair apart keeps all pairs apart, and there are at most three links for each
 * body, even in a heap. */
#pragma once

#include "sim/mover.h"
#include "sim/tick.h"

enum { LINEUP_MAX_LINKS = 3 * WORLD_MAX_BODIES };

/* Two bodies that close a gap between them each round their share down, and can be left this far
 * apart. So such a gap counts as contact. */
enum { TOUCHING_GAP = 1 };

typedef struct {
    Mover *left, *right;
    Fixed gap; /* negative for an overlap */
} Link;

/* Sorted by their right body. So a pass from the first link to the last carries a value rightward
 * through whole chains, and a pass from the last to the first carries one leftward. */
typedef struct {
    int32_t count;
    Link at[LINEUP_MAX_LINKS];
} Links;

typedef struct {
    const Grid *grid;
    Tick tick;
    int32_t count;
    Fixed horizon; /* bodies whose x differ by more cannot meet in this tick */
    Mover *movers[WORLD_MAX_BODIES];
    Links links;
    Links contacts; /* the links whose bodies touch or overlap */
    bool has_overlap;
} Lineup;

/* Sorts `movers`, links and measures them. The order does not depend on slots, and is exactly
 * reversed in a mirrored world. Links stay true until a body changes its y or is nudged. */
void lineup_arrange(Lineup *lineup);

/* Brings the gaps and `contacts` up to date after a move. */
void lineup_measure(Lineup *lineup);

/* How much closer the two may come: 0 when they touch or overlap. */
static inline Fixed link_slack(const Link *link) {
    return link->gap > TOUCHING_GAP ? link->gap : 0;
}

/* A link seen in one direction of travel, so that the same code serves both directions. */
typedef struct {
    Mover *behind, *ahead;
    Fixed gap, slack;
} Hop;

/* The link at `index` of a pass that runs toward `side`. */
static inline Hop links_hop(const Links *links, int32_t index, int32_t side) {
    const Link *link = &links->at[side > 0 ? index : links->count - 1 - index];
    return (Hop){side > 0 ? link->left : link->right, side > 0 ? link->right : link->left,
                 link->gap, link_slack(link)};
}
