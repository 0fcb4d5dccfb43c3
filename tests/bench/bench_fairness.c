/* What a connection is worth in a fight: the share of ring-outs between two groups of equal
 * fighters. It runs on the virtual clock. Exits with 1 if a share is outside the fair range. */
#include "netcode/rivals.h"

#include <math.h>
#include <stdio.h>

enum { MATCHES = 6, SECONDS = 600, FAIR_WITHIN_PERCENT = 10 };

static const struct {
    const char *names[2];
    Rival rivals[2];
} CASES[] = {
    {{"20 ms", "120 ms"}, {{20, false}, {120, false}}},
    {{"60 ms, holding back", "60 ms"}, {{60, true}, {60, false}}},
};

static bool compare(const char *const names[2], const Rival rivals[2]) {
    double ring_outs[2] = {0}, px_per_s[2] = {0}, margin_ms[2] = {0};
    for (uint64_t seed = 1; seed <= MATCHES; seed++) {
        Rivalry rivalry = rivals_fight(rivals, seed, SECONDS * SECOND);
        for (int group = 0; group < 2; group++) {
            ring_outs[group] += rivalry.ring_outs[group];
            px_per_s[group] += rivalry.figures[group].correction_px_per_s / MATCHES;
            margin_ms[group] += rivalry.figures[group].input_margin_ms / MATCHES;
        }
    }
    double total = ring_outs[0] + ring_outs[1];
    double chance_percent = 100 / sqrt(total); /* two standard errors of an even share */
    bool is_fair = fabs(100 * ring_outs[0] / total - 50) <= FAIR_WITHIN_PERCENT;
    for (int group = 0; group < 2; group++)
        printf("%-20s %9.0f %6.1f %6.1f %6.2f %6.1f%s\n", names[group], ring_outs[group],
               100 * ring_outs[group] / total, chance_percent, px_per_s[group], margin_ms[group],
               is_fair ? "" : "  MISSED");
    return is_fair;
}

int main(void) {
    bool all_fair = true;
    puts("group                ring-outs share%  +/-%    px/s margin");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        all_fair &= compare(CASES[i].names, CASES[i].rivals);
    return !all_fair;
}
