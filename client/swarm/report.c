#include "swarm/report.h"

#include "swarm/tally.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    double value;
    int decimals;
} Field;

/* NULL for a player who was in the game throughout. */
static const char *trouble_of(const Drone *drone) {
    if (client_state(drone->client) == CLIENT_CLOSED)
        return client_failure(drone->client)->sentence;
    if (drone->joined_at == NEVER) return "It was still joining at the end.";
    return drone->was_interrupted ? "Its connection dropped." : NULL;
}

static void print_troubles(const Drone *drones, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const char *trouble = trouble_of(&drones[i]);
        int32_t earlier = 0, sharing = 0;
        for (int32_t j = 0; trouble && j < count; j++) {
            const char *other = trouble_of(&drones[j]);
            bool same = other && strcmp(other, trouble) == 0;
            sharing += same;
            earlier += same && j < i;
        }
        if (trouble && earlier == 0)
            fprintf(stderr, "ringout-swarm: %d of %d players: %s\n", sharing, count, trouble);
    }
}

static void print_fields(const Field *fields, size_t count, bool as_json) {
    for (size_t i = 0; i < count; i++) {
        const Field *field = &fields[i];
        if (as_json)
            printf("%s\"%s\": %.*f", i == 0 ? "{" : ", ", field->name, field->decimals,
                   field->value);
        else
            printf("%-29s %.*f\n", field->name, field->decimals, field->value);
    }
    if (as_json) puts("}");
    fflush(stdout);
}

bool report_print(const Drone *drones, int32_t count, int32_t wanted, bool as_json, Micros now) {
    Tally tally = {0};
    int32_t in_game = 0, ring_outs = 0;
    for (const Drone *drone = drones; drone < drones + count; drone++) {
        in_game += trouble_of(drone) == NULL;
        ring_outs += drone->ring_outs;
        if (drone->joined_at != NEVER)
            tally_add(&tally, client_stats(drone->client), now - drone->joined_at);
    }
    Figures figures = tally_figures(&tally);
    const Field fields[] = {
        {"players", wanted, 0},
        {"players_in_game", in_game, 0},
        {"snapshots_per_s", figures.snapshots_per_s, 2},
        {"fewest_snapshots_per_s", figures.fewest_snapshots_per_s, 2},
        {"snapshot_loss_percent", figures.snapshot_loss_percent, 3},
        {"down_bytes_per_client_s", figures.down_bytes_per_client_s, 0},
        {"up_bytes_per_client_s", figures.up_bytes_per_client_s, 0},
        {"round_trip_ms", figures.round_trip_ms, 1},
        {"late_input_percent", figures.late_input_percent, 3},
        {"starved_frame_percent", figures.starved_frame_percent, 3},
        {"input_margin_ms", figures.input_margin_ms, 1},
        {"interpolation_delay_ms", figures.interpolation_delay_ms, 1},
        {"contact_percent", figures.contact_percent, 2},
        {"corrected_percent", figures.corrected_percent, 2},
        {"correction_p95_px", figures.correction_p95_px, 2},
        {"correction_p99_px", figures.correction_p99_px, 2},
        {"correction_px_per_s", figures.correction_px_per_s, 2},
        {"corrections_over_18px_per_min", figures.large_corrections_per_min, 2},
        {"input_delay_ticks", figures.input_delay_ticks, 2},
        {"ring_outs", ring_outs, 0},
        {"reconnects", (double)tally.sum.reconnects, 0},
        {"malformed_packets", (double)tally.sum.malformed, 0},
    };
    print_troubles(drones, count);
    print_fields(fields, sizeof fields / sizeof *fields, as_json);
    return in_game == wanted;
}
