#include "sim/lineup.h"

#include "sim/rng.h"

#include <string.h>

enum { TIE_KEY_COUNT = 6 };

/* What orders bodies with the same x. Each key changes its sign in a mirrored world. */
static int64_t tie_key(const Mover *mover, int key, Tick tick) {
    const Body *body = mover->body;
    int64_t wall_side = mover->flush_right - mover->flush_left;
    int64_t facing = body_facing(body);
    switch (key) {
    /* The newcomer is nearer the wall; of two that came together, the one that jumps or falls. */
    case 0: return wall_side * (UINT16_MAX + 1 - body->corner_ticks);
    case 1: return wall_side * int_abs(body->y - mover->start.y);
    case 2: return (int64_t)body->vx * 4 + facing;
    case 3: return (int64_t)body->carried_speed * 16 + body->held.move;
    case 4: return facing * (int64_t)(body_hash_without_sides(body) >> 1);
    /* Twins draw lots, anew at each tick. */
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

typedef struct {
    Fixed x;
    int32_t index;
} Entry;

static void merge(const Lineup *lineup, const Entry *from, Entry *to, int32_t middle, int32_t end) {
    int32_t a = 0;
    int32_t b = middle;
    while (a < middle && b < end) {
        bool takes_b = from[b].x < from[a].x;
        if (from[b].x == from[a].x)
            takes_b = wins_left_of_tie(lineup->movers[from[b].index], lineup->movers[from[a].index],
                                       lineup->tick);
        *to++ = from[takes_b ? b : a];
        b += takes_b;
        a += !takes_b;
    }
    while (a < middle) *to++ = from[a++];
    while (b < end) *to++ = from[b++];
}

/* A merge sort, because qsort may allocate. */
static void sort_by_x(Lineup *lineup) {
    Entry buffers[2][WORLD_MAX_BODIES];
    Mover *unsorted[WORLD_MAX_BODIES];
    Entry *from = buffers[0];
    Entry *to = buffers[1];
    int32_t count = lineup->count;
    for (int32_t i = 0; i < count; i++) {
        unsorted[i] = lineup->movers[i];
        from[i] = (Entry){unsorted[i]->body->x, i};
    }
    for (int32_t run = 1; run < count; run *= 2) {
        for (int32_t at = 0; at < count; at += 2 * run)
            merge(lineup, from + at, to + at, int_min(run, count - at),
                  int_min(2 * run, count - at));
        Entry *sorted = to;
        to = from;
        from = sorted;
    }
    for (int32_t i = 0; i < count; i++) {
        lineup->movers[i] = unsorted[from[i].index];
        lineup->movers[i]->rank = (int16_t)i;
    }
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
    int32_t first = 0;
    for (int32_t length = skyline->count; length > 1; length -= length / 2)
        first += skyline->bands[first + length / 2].top <= y ? length / 2 : 0;
    return first;
}

/* Links a body to all that it sees on its left, and hides those from the bodies still to come. */
static void link_and_cover(Lineup *lineup, Skyline *skyline, Mover *mover) {
    Band *bands = skyline->bands;
    Fixed top = mover->body->y;
    /* A body that tries a ledge also keeps the room that it may have to go back to. */
    Fixed bottom = top + lineup->grid->tuning->body_height + mover->lift;
    int32_t first = band_at(skyline, top);
    int32_t end = first;
    for (; end < skyline->count && bands[end].top < bottom; end++)
        if (bands[end].rank != NOBODY)
            lineup->links[lineup->link_count++] = (Link){lineup->movers[bands[end].rank], mover};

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

void lineup_arrange(Lineup *lineup) {
    sort_by_x(lineup);
    Skyline skyline;
    skyline.count = 1;
    skyline.bands[0] = (Band){INT32_MIN, NOBODY};
    lineup->link_count = 0;
    for (int32_t i = 0; i < lineup->count; i++) link_and_cover(lineup, &skyline, lineup->movers[i]);
}
