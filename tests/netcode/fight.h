/* fight.h: eight fighters on `ring` over equal links, and all that is measured of how that feels.
 */
#pragma once

#include "netcode/surprises.h"

typedef struct {
    int32_t round_trip_ms, jitter_ms, loss_percent;
    InputDelayChoice input_delay;
    bool ignores_others;
    /* Each draws on a display of its own, and so presses at any point of a tick. Otherwise it draws
     * once a tick, as the swarm does. */
    bool has_display;
} FightSetup;

typedef struct {
    Figures figures;
    double aim_mean_px, aim_p95_px;
    double surprise_px_per_s[SURPRISE_COUNT];
} FightResult;

FightResult fight_measure(const FightSetup *setup, uint64_t seed, Micros duration);
