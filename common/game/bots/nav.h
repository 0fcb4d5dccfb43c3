/* nav.h: a stage as bots know it: ledges to stand on, and leaps that lead from one to another. */
#pragma once

#include "game/bots/leap.h"

/* A map with more ledges than this is known from the top down as far as they last. When the links
 * run out, all are forgotten, and learned again as they are needed. */
enum { NAV_MAX_LEDGES = UINT16_MAX, NAV_MAX_LINKS = 16384 };
enum { LEDGE_MAX_LINKS = 10, LEDGE_MAX_TILES = 16, NO_LEDGE = -1, NO_LINK = -1 };

typedef struct {
    Fixed from_x;      /* where to take off */
    uint16_t from, to; /* ledges */
    uint16_t ticks;
    Leap leap;
} NavLink;

typedef enum { END_DROP, END_WALL, END_SPIKES } FloorEnd;

/* A floor is a row of tiles that can be walked from end to end. A long one is several ledges, with
 * consecutive numbers. */
typedef struct {
    Fixed y, left, right;
    Fixed floor_left, floor_right;
    uint8_t left_end, right_end; /* of the floor; a FloorEnd each */
    bool one_way, bounces;
    bool learned; /* its links have been looked for */
    uint8_t link_count;
    uint16_t first_link;
} Ledge;

/* What a route search knows about a ledge. */
typedef struct {
    uint32_t search; /* the rest is stale unless this is the search in progress */
    int32_t ticks;
    Fixed x;
    int32_t first_link; /* of the way here, or NO_LINK */
} Visit;

typedef struct {
    World world; /* without bodies, and never crumbled */
    Fixed highest_rise, longest_reach;
    int32_t ledge_count, ledge_capacity;
    Ledge *ledges; /* by row, then from left to right */
    int32_t link_count, link_capacity;
    NavLink *links; /* those of one ledge are together */
    Visit *visits;
    uint32_t search;
    /* Ledge numbers by the row of their tiles; row r has those up to row_starts[r + 1]. */
    int32_t row_starts[TILEMAP_MAX_SIDE + 1];
    /* Looking ahead stops at 0, which bounds the cost of a tick. The owner tops it up. */
    int32_t steps_left;
} Nav;

/* The part of the stage that is not crumbling. */
typedef struct {
    Fixed left, right;
} Extent;

/* Finds the ledges, with no links yet. The Nav must start zeroed. On failure it has no ledges. */
bool nav_build(Nav *nav, const World *world);
void nav_free(Nav *nav);

/* The first ledge that a body would meet by falling straight down at most `rows`. */
int32_t nav_ledge_below(const Nav *nav, const Body *body, int32_t rows);

/* Fills `found` with the ledges within a leap of a place, nearest first, and returns how many. */
int32_t nav_ledges_near(const Nav *nav, Extent from, Fixed y, int32_t *found, int32_t capacity);

static inline bool ledges_share_floor(const Ledge *a, const Ledge *b) {
    return a->y == b->y && a->floor_left == b->floor_left;
}

static inline bool ledge_is_within(const Ledge *ledge, Extent extent) {
    return ledge->right > extent.left && ledge->left < extent.right;
}

/* The nearest to x that a body's centre can be on the ledge's floor, `margin` from any drop
 * and clear of spikes. */
Fixed nav_safe_x(const Nav *nav, const Ledge *ledge, Extent standing, Fixed x, Fixed margin);
