#include "swarm/tally.h"

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

static double percent(uint64_t part, uint64_t whole) {
    return 100 * ratio((double)part, (double)whole);
}

static double per_second(uint64_t count, Micros time) {
    return ratio((double)count * SECOND, (double)time);
}

static double mean_ms(Micros sum, uint64_t count) {
    return ratio((double)sum / MILLISECOND, (double)count);
}

void tally_add(Tally *tally, const ClientStats *stats, Micros counted_for) {
    ClientStats *sum = &tally->sum;
    sum->round_trip += stats->round_trip;
    sum->input_delay_ticks += stats->input_delay_ticks;
    sum->bytes_down += stats->bytes_down;
    sum->bytes_up += stats->bytes_up;
    sum->snapshots += stats->snapshots;
    sum->snapshots_lost += stats->snapshots_lost;
    sum->inputs += stats->inputs;
    sum->late_inputs += stats->late_inputs;
    sum->input_changes += stats->input_changes;
    sum->frames += stats->frames;
    sum->starved_frames += stats->starved_frames;
    sum->reconnects += stats->reconnects;
    sum->malformed += stats->malformed;
    sum->input_margin_sum += stats->input_margin_sum;
    sum->interpolation_delay_sum += stats->interpolation_delay_sum;
    sum->checked += stats->checked;
    sum->in_contact += stats->in_contact;
    sum->corrected += stats->corrected;
    sum->large_corrections += stats->large_corrections;
    sum->correction_px += stats->correction_px;
    for (int i = 0; i < CORRECTION_BUCKETS; i++) sum->corrections[i] += stats->corrections[i];

    double rate = per_second(stats->snapshots, counted_for);
    if (tally->clients == 0 || rate < tally->fewest_snapshots_per_s)
        tally->fewest_snapshots_per_s = rate;
    tally->clients++;
    tally->client_time += counted_for;
}

static double correction_at_percentile(const ClientStats *stats, uint64_t percentile) {
    uint64_t below = 0;
    int bucket = 0;
    while (bucket < CORRECTION_BUCKETS - 1) {
        below += stats->corrections[bucket];
        if (below * 100 >= stats->checked * percentile) break;
        bucket++;
    }
    return (double)bucket / CORRECTION_BUCKETS_PER_PX;
}

Figures tally_figures(const Tally *tally) {
    const ClientStats *sum = &tally->sum;
    return (Figures){
        .snapshots_per_s = per_second(sum->snapshots, tally->client_time),
        .fewest_snapshots_per_s = tally->fewest_snapshots_per_s,
        .snapshot_loss_percent = percent(sum->snapshots_lost, sum->snapshots + sum->snapshots_lost),
        .down_bytes_per_client_s = per_second(sum->bytes_down, tally->client_time),
        .up_bytes_per_client_s = per_second(sum->bytes_up, tally->client_time),
        .round_trip_ms = mean_ms(sum->round_trip, (uint64_t)tally->clients),
        .late_input_percent = percent(sum->late_inputs, sum->inputs),
        .starved_frame_percent = percent(sum->starved_frames, sum->frames),
        .input_margin_ms = mean_ms(sum->input_margin_sum, sum->snapshots),
        .interpolation_delay_ms = mean_ms(sum->interpolation_delay_sum, sum->frames),
        .input_delay_ticks = ratio(sum->input_delay_ticks, tally->clients),
        .contact_percent = percent(sum->in_contact, sum->checked),
        .corrected_percent = percent(sum->corrected, sum->checked),
        .correction_p95_px = correction_at_percentile(sum, 95),
        .correction_p99_px = correction_at_percentile(sum, 99),
        .correction_px_per_s = ratio(sum->correction_px * SECOND, (double)tally->client_time),
        .large_corrections_per_min = 60 * per_second(sum->large_corrections, tally->client_time),
        .late_change_percent = percent(sum->late_inputs, sum->input_changes),
    };
}
