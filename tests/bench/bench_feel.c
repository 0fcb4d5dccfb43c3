/* The netcode's figures for 8 clients that chase, dash and jump, on simulated links. It runs on the
 * virtual clock, so every machine prints the same. Exits with 1 if a target is missed. */
#include "netcode/fight.h"

#include <stdio.h>

enum { SECONDS = 1200, LEAST_CONTACT_PERCENT = 45 };

typedef struct {
    const char *name;
    FightSetup setup;
    double most_px_per_s, most_large_per_min; /* 0 if there is no target */
} Case;

#define LINK(rtt, jitter, loss)                                                                    \
    .round_trip_ms = (rtt), .jitter_ms = (jitter), .loss_percent = (loss)

static const Case CASES[] = {
    {.name = "", .setup = {LINK(0, 0, 0)}},
    {.name = "", .setup = {LINK(30, 3, 0)}, .most_px_per_s = 2},
    {.name = "", .setup = {LINK(60, 10, 1)}, .most_px_per_s = 5},
    {.name = "", .setup = {LINK(100, 20, 5)}, .most_px_per_s = 9, .most_large_per_min = 4},
    {.name = "on a display", .setup = {LINK(100, 20, 5), .has_display = true}},
    {.name = "no input delay", .setup = {LINK(100, 20, 5), .input_delay = INPUT_DELAY_NONE}},
    {.name = "others ignored", .setup = {LINK(100, 20, 5), .ignores_others = true}},
    {.name = "", .setup = {LINK(300, 20, 20)}},
};
enum { CASE_COUNT = sizeof CASES / sizeof *CASES };

static void print_case(const Case *row) {
    printf("%4d %6d %4d %-14s", row->setup.round_trip_ms, row->setup.jitter_ms,
           row->setup.loss_percent, row->name);
}

static bool meets_targets(const Case *row, const Figures *figures) {
    if (row->most_px_per_s == 0) return true;
    return figures->correction_px_per_s <= row->most_px_per_s &&
           figures->contact_percent >= LEAST_CONTACT_PERCENT &&
           (row->most_large_per_min == 0 ||
            figures->large_corrections_per_min <= row->most_large_per_min);
}

static void print_surprises(const FightResult results[CASE_COUNT]) {
    printf(
        "\nPixels a second, by the neighbour's input that was not foreseen\n rtt jitter loss%15s",
        "");
    for (int cause = 0; cause < SURPRISE_COUNT; cause++) printf(" %8s", SURPRISE_NAMES[cause]);
    for (int i = 0; i < CASE_COUNT; i++) {
        if (CASES[i].setup.ignores_others) continue;
        putchar('\n');
        print_case(&CASES[i]);
        for (int cause = 0; cause < SURPRISE_COUNT; cause++)
            printf(" %8.2f", results[i].surprise_px_per_s[cause]);
    }
    putchar('\n');
}

int main(void) {
    FightResult results[CASE_COUNT];
    bool all_met = true;
    puts(" rtt jitter loss                input-delay   px/s >18px/min aim-mean aim-p95 contact% "
         "late% starved% margin interpolation");
    for (int i = 0; i < CASE_COUNT; i++) {
        results[i] = fight_measure(&CASES[i].setup, 1, SECONDS * SECOND);
        const Figures *f = &results[i].figures;
        bool is_met = meets_targets(&CASES[i], f);
        all_met &= is_met;
        print_case(&CASES[i]);
        printf(" %11.1f %6.2f %9.2f %8.2f %7.2f %8.1f %5.2f %8.2f %6.1f %13.1f%s\n",
               f->input_delay_ticks, f->correction_px_per_s, f->large_corrections_per_min,
               results[i].aim_mean_px, results[i].aim_p95_px, f->contact_percent,
               f->late_change_percent, f->starved_frame_percent, f->input_margin_ms,
               f->interpolation_delay_ms, is_met ? "" : "  MISSED");
    }
    print_surprises(results);
    return !all_met;
}
