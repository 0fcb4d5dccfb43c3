/* link.h: what a bad network does to datagrams, in one direction. */
#pragma once

#include "base/micros.h"
#include "sim/rng.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    Micros delay;
    Micros jitter; /* uniform, either side of the delay; it reorders close datagrams */
    double loss_percent, duplicate_percent;
    double reorder_percent; /* held back long enough for later datagrams to pass */
    bool down;              /* an outage */
    size_t max_datagram;    /* of UDP payload; a larger one is lost. 0 is no limit. */
} LinkFaults;

typedef struct {
    Micros arrived_at;
    size_t size;
    uint8_t data[];
} LinkDatagram;

typedef struct {
    Micros due;
    uint64_t order; /* datagrams due at the same time keep their order */
    LinkDatagram *datagram;
} LinkEntry;

/* The datagrams on their way to one receiver. Start with {0}. */
typedef struct {
    LinkEntry *heap;
    size_t count, capacity;
    uint64_t next_order;
} Link;

/* Like a router's queue, a full link drops what is new. */
enum { LINK_CAPACITY = 1 << 16 };

void link_send(Link *link, const LinkFaults *faults, Rng *rng, Micros now, const void *data,
               size_t size);

/* Returns the earliest datagram that is due, which the caller frees, or NULL. */
LinkDatagram *link_receive(Link *link, Micros now);

void link_free(Link *link);
