#include "ops/observe/metrics.h"

static double seconds(Micros time) {
    return (double)time / (double)SECOND;
}

static void describe(struct evbuffer *out, const char *name, const char *type, const char *help) {
    evbuffer_add_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void gauge(struct evbuffer *out, const char *name, double value, const char *help) {
    describe(out, name, "gauge", help);
    evbuffer_add_printf(out, "%s %.15g\n", name, value);
}

static void counter(struct evbuffer *out, const char *name, uint64_t value, const char *help) {
    describe(out, name, "counter", help);
    evbuffer_add_printf(out, "%s %.0f\n", name, (double)value);
}

static void histogram(struct evbuffer *out, const char *name, const Histogram *values,
                      const char *help) {
    describe(out, name, "histogram", help);
    double count = 0;
    for (int i = 0; i < HISTOGRAM_BOUND_COUNT; i++) {
        count += (double)values->buckets[i];
        evbuffer_add_printf(out, "%s_bucket{le=\"%g\"} %.0f\n", name, seconds(HISTOGRAM_BOUNDS[i]),
                            count);
    }
    count += (double)values->buckets[HISTOGRAM_BOUND_COUNT];
    evbuffer_add_printf(out, "%s_bucket{le=\"+Inf\"} %.0f\n%s_sum %.6f\n%s_count %.0f\n", name,
                        count, name, seconds(values->sum), name, count);
}

static void label(struct evbuffer *out, const char *before, const char *name, const char *value) {
    evbuffer_add_printf(out, "%s%s=\"", before, name);
    for (; *value; value++) {
        if (*value == '"' || *value == '\\' || *value == '\n') evbuffer_add(out, "\\", 1);
        evbuffer_add(out, *value == '\n' ? "n" : value, 1);
    }
    evbuffer_add(out, "\"", 1);
}

static void write_state(struct evbuffer *out, const Observation *now) {
    const ServerInfo *info = &now->info;
    describe(out, "ringout_info", "gauge", "Always 1; the labels say what is running.");
    label(out, "ringout_info{", "version", info->version);
    label(out, ",", "name", info->name);
    label(out, ",", "map", info->map);
    label(out, ",", "mode", info->mode);
    evbuffer_add_printf(out, "} 1\n");
    gauge(out, "ringout_uptime_seconds", seconds(now->uptime), "Time since the start.");
    gauge(out, "ringout_asleep", info->asleep, "1 while the server is empty and does not tick.");
    gauge(out, "ringout_paused", info->paused, "1 while the match is paused.");
    gauge(out, "ringout_draining", now->draining, "1 while the server waits to stop.");
    gauge(out, "ringout_players", info->players, "People with a seat.");
    gauge(out, "ringout_bots", info->bots, "Bots.");
    gauge(out, "ringout_spectators", info->spectators, "People who watch.");
    gauge(out, "ringout_max_players", info->max_players, "Seats.");
    gauge(out, "ringout_rooms", info->rooms, "Rooms that players have made and that are open.");
    gauge(out, "ringout_max_rooms", info->max_rooms, "Rooms that players can make.");
    counter(out, "ringout_rooms_made_total", now->rooms_made, "Rooms that players have made.");
    gauge(out, "ringout_bans", (double)now->bans, "Bans in force.");
    counter(out, "ringout_joins_total", now->joins, "People who have joined.");
    counter(out, "ringout_matches_total", now->stats.matches, "Matches.");
    counter(out, "ringout_ring_outs_total", now->stats.ring_outs, "Ring-outs.");
}

static void write_ticks(struct evbuffer *out, const Observation *now) {
    histogram(out, "ringout_tick_duration_seconds", &now->tick_time,
              "Time to read, simulate and send one tick.");
    histogram(out, "ringout_tick_delay_seconds", &now->tick_delay,
              "How long after its deadline a tick began.");
    counter(out, "ringout_ticks_total", now->stats.ticks, "Ticks run.");
    counter(out, "ringout_tick_overruns_total", now->stats.late_ticks,
            "Ticks that ran a whole tick or more late.");
    counter(out, "ringout_ticks_skipped_total", now->stats.skipped_ticks,
            "Ticks given up after a stall.");
}

/* No series for each player or room: they come and go, and would each stay in the database. */
static void write_round_trips(struct evbuffer *out, const Observation *now) {
    gauge(out, "ringout_round_trip_mean_seconds", seconds(now->mean_round_trip),
          "Mean round trip of the people connected.");
    gauge(out, "ringout_round_trip_max_seconds", seconds(now->longest_round_trip),
          "Longest round trip of the people connected.");
}

static void write_traffic(struct evbuffer *out, const HostStats *stats) {
    const TransportStats *net = &stats->net;
    counter(out, "ringout_inputs_total", stats->inputs, "Ticks played for a person.");
    counter(out, "ringout_inputs_late_total", stats->late_inputs,
            "Ticks played wrongly for a person, as an input came late.");
    counter(out, "ringout_snapshots_sent_total", stats->snapshots_sent, "Snapshots sent.");
    counter(out, "ringout_snapshots_lost_total", stats->snapshots_lost,
            "Snapshots that a client did not get.");
    counter(out, "ringout_sent_bytes_total", net->bytes_sent, "UDP payload sent.");
    counter(out, "ringout_received_bytes_total", net->bytes_received, "UDP payload received.");
    counter(out, "ringout_sent_packets_total", net->datagrams_sent, "Datagrams sent.");
    counter(out, "ringout_received_packets_total", net->datagrams_received, "Datagrams received.");
    describe(out, "ringout_rejected_packets_total", "counter", "Packets dropped, by reason.");
    for (int reason = 0; reason < REJECT_COUNT; reason++) {
        label(out, "ringout_rejected_packets_total{", "reason", reject_name((Reject)reason));
        evbuffer_add_printf(out, "} %.0f\n", (double)net->rejected[reason]);
    }
}

static void write_process(struct evbuffer *out, OsUsage usage) {
    describe(out, "process_cpu_seconds_total", "counter", "User and system CPU time.");
    evbuffer_add_printf(out, "process_cpu_seconds_total %.6f\n", usage.cpu_seconds);
    if (usage.resident_bytes > 0) {
        gauge(out, "process_resident_memory_bytes", (double)usage.resident_bytes,
              "Resident memory, where the system tells it.");
    }
}

void metrics_write(struct evbuffer *out, const Observation *observation, OsUsage usage) {
    write_state(out, observation);
    write_ticks(out, observation);
    write_round_trips(out, observation);
    write_traffic(out, &observation->stats);
    write_process(out, usage);
}
