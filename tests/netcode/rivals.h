/* rivals.h: two groups of four equal fighters that differ only in their connection. */
#pragma once

#include "netcode/rig.h"

typedef struct {
    int32_t round_trip_ms;
    bool holds_back; /* each input leaves at the last moment at which it is still in time */
} Rival;

/* By group. */
typedef struct {
    int32_t ring_outs[2]; /* of a fighter of the other group */
    Figures figures[2];
} Rivalry;

/* Everybody fights everybody. The groups swap their slots from one seed to the next. */
Rivalry rivals_fight(const Rival rivals[2], uint64_t seed, Micros duration);
