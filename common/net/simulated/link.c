#include "net/simulated/link.h"

#include <stdlib.h>
#include <string.h>

/* A reordered datagram is held back long enough for at least one snapshot to overtake it. */
#define REORDER_HOLD_MIN (40 * MILLISECOND)
#define REORDER_HOLD_MAX (100 * MILLISECOND)

static bool happens(Rng *rng, double percent) {
    return percent > 0 && (double)(rng_next(rng) >> 11) * 0x1p-53 * 100 < percent;
}

static Micros time_between(Rng *rng, Micros low, Micros high) {
    return low + (Micros)(rng_next(rng) % (uint64_t)(high - low + 1));
}

static Micros travel_time(const LinkFaults *faults, Rng *rng) {
    Micros time = faults->delay;
    if (faults->jitter > 0) time += time_between(rng, -faults->jitter, faults->jitter);
    if (happens(rng, faults->reorder_percent))
        time += time_between(rng, REORDER_HOLD_MIN, REORDER_HOLD_MAX);
    return time < 0 ? 0 : time;
}

static bool comes_before(const LinkEntry *a, const LinkEntry *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static bool make_room(Link *link) {
    if (link->count < link->capacity) return true;
    if (link->capacity >= LINK_CAPACITY) return false;
    size_t capacity = link->capacity ? 2 * link->capacity : 16;
    LinkEntry *heap = realloc(link->heap, capacity * sizeof *heap);
    if (!heap) return false;
    link->heap = heap;
    link->capacity = capacity;
    return true;
}

static void push(Link *link, Micros due, const void *data, size_t size) {
    if (!make_room(link)) return;
    LinkEntry entry = {due, link->next_order++, malloc(sizeof(LinkDatagram) + size)};
    if (!entry.datagram) return;
    entry.datagram->arrived_at = due;
    entry.datagram->size = size;
    memcpy(entry.datagram->data, data, size);

    size_t at = link->count++;
    for (; at > 0 && comes_before(&entry, &link->heap[(at - 1) / 2]); at = (at - 1) / 2)
        link->heap[at] = link->heap[(at - 1) / 2];
    link->heap[at] = entry;
}

void link_send(Link *link, const LinkFaults *faults, Rng *rng, Micros now, const void *data,
               size_t size) {
    if (faults->max_datagram > 0 && size > faults->max_datagram) return;
    if (faults->down || happens(rng, faults->loss_percent)) return;
    push(link, now + travel_time(faults, rng), data, size);
    if (happens(rng, faults->duplicate_percent))
        push(link, now + travel_time(faults, rng), data, size);
}

LinkDatagram *link_receive(Link *link, Micros now) {
    if (link->count == 0 || link->heap[0].due > now) return NULL;
    LinkDatagram *first = link->heap[0].datagram;
    LinkEntry last = link->heap[--link->count];
    size_t at = 0;
    for (size_t child = 1; child < link->count; child = 2 * at + 1) {
        if (child + 1 < link->count && comes_before(&link->heap[child + 1], &link->heap[child]))
            child++;
        if (!comes_before(&link->heap[child], &last)) break;
        link->heap[at] = link->heap[child];
        at = child;
    }
    link->heap[at] = last;
    return first;
}

void link_free(Link *link) {
    for (size_t i = 0; i < link->count; i++) free(link->heap[i].datagram);
    free(link->heap);
    *link = (Link){0};
}
