/* Prints the hash of a long run for each rules version, and fails unless it is the pinned one. It
 * needs only libc, so that scripts/check-determinism can build it for other processors. */
#include "sim/chaos.h"

#include <inttypes.h>
#include <stdio.h>

enum { WORLDS = 100, TICKS = 1000, ROW_COUNT_V1 = 22 };

/* The run of each rules version varies the tuning keys that it had, and leaves later ones at their
 * `classic` values. So a released hash never changes: a new RULES_VERSION adds one. */
static const uint64_t PINNED[] = {[1] = 0x5c64746d10059710, [2] = 0x83f1b7c252b96812};
_Static_assert(sizeof PINNED / sizeof *PINNED == RULES_VERSION + 1, "one hash for each version");

typedef struct {
    uint64_t hash;
    bool seen[ROW_COUNT];
} Run;

static void note_step(Run *run, const Chaos *chaos) {
    run->hash = rng_mix(run->hash + world_hash(&chaos->world));
    for (int32_t slot = 0; slot < chaos->body_count; slot++) {
        if (!chaos->world.bodies[slot].present) continue;
        const BodyReport *report = &chaos->report.bodies[slot];
        run->seen[report->row] = true;
        run->hash = rng_mix(run->hash + (uint64_t)(report->moved_by * ROW_COUNT_V1 + report->row));
    }
}

static void run_world(Run *run, uint64_t seed, int32_t rules_version) {
    static Chaos chaos;
    Rng rng = {seed};
    Tuning tuning = seed % 10 == 0 ? chaos_extreme_tuning(&rng, rules_version)
                                   : chaos_playable_tuning(&rng, rules_version);
    chaos_start(&chaos, rng_next(&rng), &tuning);
    if (rules_version >= 2 && seed % 2) chaos_add_later_tiles(&chaos);
    chaos.body_count = seed % 50 == 1 ? WORLD_MAX_BODIES : rng_between(&rng, 2, 16);
    chaos.world.tick = UINT32_MAX - TICKS / 2;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        chaos.world.flow = tick < TICKS - 100 ? FLOW_RUNNING : (Flow)(tick / 25 % FLOW_COUNT);
        chaos_stir(&chaos);
        world_step(&chaos.world, chaos.inputs, &chaos.report);
        note_step(run, &chaos);
    }
}

static bool matches_pinned_hash(int32_t rules_version) {
    Run run = {0};
    for (uint64_t seed = 1; seed <= WORLDS; seed++) run_world(&run, seed, rules_version);
    printf("%016" PRIx64 "\n", run.hash);
    for (PushRow row = ROW_NONE; row < ROW_COUNT && rules_version == RULES_VERSION; row++) {
        if (run.seen[row]) continue;
        fprintf(stderr, "the run never comes to the row %s\n", push_row_name(row));
        return false;
    }
    if (run.hash == PINNED[rules_version]) return true;
    fprintf(stderr, "the pinned hash of rules version %" PRId32 " is %016" PRIx64 "\n",
            rules_version, PINNED[rules_version]);
    return false;
}

int main(void) {
    for (int32_t version = 1; version <= RULES_VERSION; version++)
        if (!matches_pinned_hash(version)) return 1;
    return 0;
}
