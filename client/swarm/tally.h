/* tally.h: many clients' counters, summed into the figures by which the netcode is judged. */
#pragma once

#include "netcode/client.h"

/* Start it zeroed. */
typedef struct {
    ClientStats sum;
    int32_t clients;
    Micros client_time; /* how long each was counting, added up */
    double fewest_snapshots_per_s;
} Tally;

typedef struct {
    double snapshots_per_s, fewest_snapshots_per_s, snapshot_loss_percent;
    double down_bytes_per_client_s, up_bytes_per_client_s;
    double round_trip_ms, late_input_percent, starved_frame_percent;
    double input_margin_ms, interpolation_delay_ms, input_delay_ticks;
    double contact_percent, corrected_percent, correction_p95_px, correction_p99_px;
    double correction_px_per_s, large_corrections_per_min;
    double late_change_percent; /* late ticks for each change: only a change can come late */
} Figures;

void tally_add(Tally *tally, const ClientStats *stats, Micros counted_for);
Figures tally_figures(const Tally *tally);
