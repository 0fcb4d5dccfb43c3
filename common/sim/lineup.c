#include "sim/lineup.h"

#include "sim/body_hash.h"
#include "sim/rng.h"

#include <string.h>

enum { TIE_KEY_COUNT = 6 };

/* What orders bodies with the same x. Each key changes its sign in a mirrored world. */
static int64_t tie_key(const Mover *mover, int key, Tick tick) {
    const Body *body = mover->body;
    int64_t wall_side = mover->flush.right - mover->flush.left;
    int64_t facing = body_facing(body);
    switch (key) {
    /* The newcomer is nearer the wall; of two that came together, the one that jumps or falls. */
    case 0: return wall_side * (UINT16_MAX + 1 - body->corner_ticks);
    case 1: return wall_side * int_abs(body->y - mover->start.y);
    case 2: return (int64_t)body->vx * 4 + facing;
    case 3: return (int64_t)body->carried_speed * 16 + body->held.move;
    case 4: return facing * (int64_t)(body_hash_without_sides(body) >> 1);
    /* Bodies whose state is the same are ordered at random, anew at each tick. */
    default: return facing * (int64_t)(rng_mix((uint64_t)tick << 16 | (uint16_t)mover->slot) >> 1);
    }
}

static bool wins_left_of_tie(const Mover *a, const Mover *b, Tick tick) {
    for (int key = 0; key < TIE_KEY_COUNT; key++) {
        int64_t of_a = tie_key(a, key, tick);
        int64_t of_b = tie_key(b, key, tick);
        if (of_a != of_b) return of_a < of_b;
    }
    return false;
}

static bool is_left_of(const Mover *a, const Mover *b, Tick tick) {
    return a->body->x != b->body->x ? a->body->x < b->body->x : wins_left_of_tie(a, b, tick);
}

/* Merges the sorted runs before and from `middle`. */
static void merge(Mover **movers, int32_t middle, int32_t end, Tick tick) {
    Mover *first_run[WORLD_MAX_BODIES];
    for (int32_t i = 0; i < middle; i++) first_run[i] = movers[i];
    for (int32_t a = 0, b = middle, to = 0; a < middle; to++)
        movers[to] =
            b < end && is_left_of(movers[b], first_run[a], tick) ? movers[b++] : first_run[a++];
}

/* Not qsort, which may allocate. */
static void merge_sort(Mover **movers, int32_t count, Tick tick) {
    for (int32_t run = 1; run < count; run *= 2)
        for (int32_t at = 0; at + run < count; at += 2 * run)
            merge(movers + at, run, int_min(2 * run, count - at), tick);
}

enum { BUCKETS_PER_BODY = 2 };

/* Deals the bodies into buckets of equal width, which leaves little to compare. */
static void sort_by_x(Lineup *lineup) {
    int32_t count = lineup->count;
    Mover *unsorted[WORLD_MAX_BODIES];
    Fixed least = INT32_MAX;
    Fixed most = INT32_MIN;
    for (int32_t i = 0; i < count; i++) {
        unsorted[i] = lineup->movers[i];
        least = int_min(least, unsorted[i]->body->x);
        most = int_max(most, unsorted[i]->body->x);
    }
    int32_t bucket_count = BUCKETS_PER_BODY * count;
    uint64_t scale = ((uint64_t)bucket_count << 32) / ((uint64_t)(most - least) + 1);
    uint16_t buckets[WORLD_MAX_BODIES];
    uint16_t bounds[BUCKETS_PER_BODY * WORLD_MAX_BODIES + 1];
    memset(bounds, 0, (size_t)(bucket_count + 1) * sizeof *bounds);
    for (int32_t i = 0; i < count; i++) {
        buckets[i] = (uint16_t)((uint64_t)(unsorted[i]->body->x - least) * scale >> 32);
        bounds[buckets[i]]++;
    }
    for (int32_t i = 0, total = 0; i <= bucket_count; i++)
        bounds[i] = (uint16_t)(total += bounds[i]);
    for (int32_t i = 0; i < count; i++) lineup->movers[--bounds[buckets[i]]] = unsorted[i];
    for (int32_t i = 0; i < bucket_count; i++)
        if (bounds[i + 1] - bounds[i] > 1)
            merge_sort(lineup->movers + bounds[i], bounds[i + 1] - bounds[i], lineup->tick);
}

enum { NOBODY = -1 };

/* The body that is seen when looking left, from `top` down to the next band's top. */
typedef struct {
    Fixed top;
    int32_t rank;
} Band;

typedef struct {
    int32_t count;
    Band bands[2 * WORLD_MAX_BODIES + 1];
} Skyline;

static int32_t band_at(const Skyline *skyline, Fixed y) {
    uint32_t first = 0;
    for (uint32_t length = (uint32_t)skyline->count; length > 1; length -= length / 2) {
        uint32_t middle = first + length / 2;
        first = skyline->bands[middle].top <= y ? middle : first;
    }
    return (int32_t)first;
}

/* Links a body to all that it sees on its left, and hides those from the bodies still to come. */
static void link_and_cover(Lineup *lineup, Skyline *skyline, Mover *mover) {
    Band *bands = skyline->bands;
    Fixed top = mover->body->y;
    /* A body that is lifted to try a ledge may be put back, so its old height stays reserved. */
    Fixed bottom = top + lineup->grid->tuning->body_height + mover->lift;
    int32_t first = band_at(skyline, top);
    int32_t end = first;
    for (; end < skyline->count && bands[end].top < bottom; end++) {
        if (bands[end].rank == NOBODY) continue;
        Mover *seen = lineup->movers[bands[end].rank];
        lineup->links.at[lineup->links.count] = (Link){.left = seen, .right = mover};
        lineup->links.count += mover->body->x - seen->body->x <= lineup->horizon;
    }

    Band below = {bottom, bands[end - 1].rank};
    bool splits_below = end == skyline->count || bands[end].top > bottom;
    int32_t at = bands[first].top < top ? first + 1 : first;
    int32_t new_end = at + 1 + splits_below;
    if (new_end != end)
        memmove(bands + new_end, bands + end, (size_t)(skyline->count - end) * sizeof *bands);
    skyline->count += new_end - end;
    bands[at] = (Band){top, mover->rank};
    if (splits_below) bands[at + 1] = below;
}

static Fixed horizon_of(const Lineup *lineup) {
    const Tuning *tuning = lineup->grid->tuning;
    Fixed fastest = 0;
    for (int32_t i = 0; i < lineup->count; i++) {
        const Body *body = lineup->movers[i]->body;
        Fixed as_stagger = int_clamp(body->carried_speed, -tuning->max_speed, tuning->max_speed);
        fastest = int_max(fastest, int_max(int_abs(body->vx), int_abs(as_stagger)));
    }
    /* No separation moves a body by more than its width. */
    return tuning->body_width + TOUCHING_GAP + 2 * (fastest + tuning->body_width);
}

void lineup_arrange(Lineup *lineup) {
    lineup->links.count = 0;
    if (lineup->count > 1) sort_by_x(lineup);
    lineup->horizon = horizon_of(lineup);
    Skyline skyline;
    skyline.count = 1;
    skyline.bands[0] = (Band){INT32_MIN, NOBODY};
    for (int32_t i = 0; i < lineup->count; i++) {
        lineup->movers[i]->rank = (int16_t)i;
        link_and_cover(lineup, &skyline, lineup->movers[i]);
    }
    lineup_measure(lineup);
}

void lineup_measure(Lineup *lineup) {
    Fixed width = lineup->grid->tuning->body_width;
    int32_t count = 0;
    Fixed least_gap = 0;
    for (int32_t i = 0; i < lineup->links.count; i++) {
        Link *link = &lineup->links.at[i];
        Fixed gap = link->gap = link->right->body->x - link->left->body->x - width;
        lineup->contacts.at[count] = (Link){link->left, link->right, gap};
        count += gap <= TOUCHING_GAP;
        least_gap = int_min(least_gap, gap);
    }
    lineup->contacts.count = count;
    lineup->has_overlap = least_gap < 0;
}
