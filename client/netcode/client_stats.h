/* client_stats.h: the counters by which the netcode is judged. */
#pragma once

#include "base/micros.h"

enum { CORRECTION_BUCKETS_PER_PX = 4, CORRECTION_BUCKETS = 128 * CORRECTION_BUCKETS_PER_PX };
enum { LARGE_CORRECTION_PX = 18 }; /* the usual width of a body */

/* Counters run from the join, or from client_reset_stats; the rest are the present values. */
typedef struct {
    Micros round_trip, input_margin, interpolation_delay;
    int32_t input_delay_ticks;
    uint64_t bytes_down, bytes_up; /* UDP payload */
    uint64_t snapshots, snapshots_lost;
    uint64_t inputs, late_inputs; /* ticks that the server played, and those without our input */
    uint64_t input_changes;
    uint64_t frames, starved_frames; /* scenes, and those past the newest snapshot */
    uint64_t reconnects, malformed;
    Micros input_margin_sum, interpolation_delay_sum; /* over `snapshots`, and over `frames` */
    /* Counted for each own body that was on the stage both before and after a snapshot. */
    uint64_t checked, in_contact, corrected;  /* corrected: moved by over 1 px */
    uint64_t large_corrections;               /* over LARGE_CORRECTION_PX */
    double correction_px;                     /* the sum of all */
    uint32_t corrections[CORRECTION_BUCKETS]; /* by size, rounded up; the last has the rest */
    float last_correction_px;
} ClientStats;
