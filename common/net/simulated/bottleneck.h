/* bottleneck.h: the narrowest stretch of a path, in one direction. Datagrams cross it one at a
 * time, and wait in a queue for their turn. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it limits nothing. */
typedef struct {
    int64_t bits_per_s; /* counting the IPv4 and UDP headers */
    Micros queue;       /* a datagram that would wait longer than this for its turn is dropped */
} BottleneckLimits;

typedef struct {
    BottleneckLimits limits;
    Micros busy_until;
} Bottleneck;

/* Returns false if a datagram that comes at `*time` is dropped. Otherwise it moves `*time` on to
 * when the datagram has crossed. */
bool bottleneck_cross(Bottleneck *bottleneck, size_t size, Micros *time);
