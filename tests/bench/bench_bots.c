/* bench_bots.c: long series of bot matches, and what a match and its bots cost. */
#include "game/contest.h"
#include "maps/tuning_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char USAGE[] =
    "usage: bench_bots all|levels|styles|modes|fairness|alone|cost [MATCHES [TUNING]]\n"
    "MATCHES is for each figure (20). TUNING is default, classic or a file.\n";

typedef struct {
    Tuning tuning;
    int32_t matches;
} Options;

static double cpu_us(void) {
    return 1e6 * (double)clock() / CLOCKS_PER_SEC;
}

static Contest contest_of(const Options *options, const Stage *stage, Mode mode, Entrant first,
                          Entrant second) {
    Contest contest = contest_between(stage, mode, first, second);
    contest.tuning = options->tuning;
    contest.matches = options->matches;
    return contest;
}

static double per_minute(const Options *options, const Tally *tally, int32_t count) {
    return 60.0 * options->tuning.tick_rate * count / tally->play_ticks;
}

static void print_pairing(const Options *options, const Stage *stage, Mode mode, Entrant first,
                          Entrant second) {
    static const char *const NAMES[] = {"easy", "normal", "hard", "still", "dasher"};
    Contest contest = contest_of(options, stage, mode, first, second);
    Tally tally = contest_run(&contest);
    printf("  %-5s %6s beats %-6s %3d%%, draws %3d%%, ring-outs a minute %4.1f, unaided %d of %d\n",
           mode_name(mode), NAMES[first], NAMES[second], 100 * tally.wins[0] / contest.matches,
           100 * tally.draws / contest.matches, per_minute(options, &tally, tally.ring_outs),
           tally.unaided_falls, tally.ring_outs);
}

static void levels(const Options *options, const Stage *stage) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        print_pairing(options, stage, mode, ENTRANT_HARD, ENTRANT_NORMAL);
        print_pairing(options, stage, mode, ENTRANT_NORMAL, ENTRANT_EASY);
    }
}

static void styles(const Options *options, const Stage *stage) {
    for (Entrant level = ENTRANT_NORMAL; level <= ENTRANT_HARD; level++) {
        print_pairing(options, stage, MODE_BRAWL, level, ENTRANT_STILL);
        print_pairing(options, stage, MODE_BRAWL, level, ENTRANT_DASHER);
        print_pairing(options, stage, MODE_BRAWL, level, level);
    }
}

static Tally run_four(const Options *options, const Stage *stage, Mode mode, bool teams) {
    Contest contest = contest_of(options, stage, mode, ENTRANT_NORMAL, ENTRANT_NORMAL);
    contest.count = 4;
    contest.entrants[2] = contest.entrants[3] = ENTRANT_NORMAL;
    contest.rules.teams = teams;
    return contest_run(&contest);
}

static void modes(const Options *options, const Stage *stage) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Tally tally = run_four(options, stage, mode, false);
        printf("  %-5s %3d s, winner's score %4.1f, draws %d, to the clock %d; a minute: ring-outs "
               "%4.1f, unaided %3.1f, dashes %3.0f, backsteps %4.1f\n",
               mode_name(mode), tally.play_ticks / options->matches / options->tuning.tick_rate,
               (double)tally.best_scores / int_max(options->matches - tally.draws, 1), tally.draws,
               tally.matches_to_the_clock, per_minute(options, &tally, tally.ring_outs),
               per_minute(options, &tally, tally.unaided_falls),
               per_minute(options, &tally, tally.dashes),
               per_minute(options, &tally, tally.backsteps));
    }
}

static void fairness(const Options *options, const Stage *stage) {
    Contest contest = contest_of(options, stage, MODE_DUEL, ENTRANT_HARD, ENTRANT_HARD);
    Tally duel = contest_run(&contest);
    Tally brawl = run_four(options, stage, MODE_BRAWL, false);
    Tally teams = run_four(options, stage, MODE_BRAWL, true);
    printf("  duel: slots %d %d, left %d, right %d; brawl: slots %d %d %d %d; red %d, blue %d\n",
           duel.wins[0], duel.wins[1], duel.wins_from_left, duel.wins_from_right, brawl.wins[0],
           brawl.wins[1], brawl.wins[2], brawl.wins[3], teams.team_wins[TEAM_RED],
           teams.team_wins[TEAM_BLUE]);
}

static void alone(const Options *options, const Stage *stage) {
    MatchRules rules = match_default_rules();
    Rig *rig = rig_create(1, &rules, &stage->map, &options->tuning);
    rig_add_bots(rig, (BotLevel[]){BOT_HARD}, 1);
    int32_t minutes = 10 * options->matches;
    rig_run(rig, minutes * 60 * options->tuning.tick_rate);
    printf("  a lone hard bot falls %d times in %d minutes\n", rig->ring_outs, minutes);
    rig_destroy(rig);
}

/* The world is stepped twice, once on a copy, to tell what the match adds to it. */
static void cost(const Options *options, const Stage *stage) {
    static World copy;
    static StepReport report;
    MatchRules rules = {.mode = MODE_BRAWL, .time_limit_s = 60};
    Rig *rig = rig_create(1, &rules, &stage->map, &options->tuning);
    double start = cpu_us();
    bots_begin(rig->bots, rig->match);
    double begin_us = cpu_us() - start, world_us = 0, match_us = 0, think_us = 0, worst_us = 0;
    bots_fill(rig->bots, rig->match, MATCH_MAX_PLAYERS, BOT_HARD);
    while (rig->status->phase != PHASE_RESULT) {
        Input inputs[WORLD_MAX_BODIES] = {0};
        memcpy(inputs, rig->delayed[rig->ticks % BOT_LEAD_TICKS], sizeof rig->held);
        copy = *rig->world;
        start = cpu_us();
        /* The second of the two finds the caches warm, so they take turns. */
        for (int32_t turn = 0; turn < 2; turn++) {
            bool is_match = turn == rig->ticks % 2;
            if (is_match)
                rig_step_match(rig);
            else
                world_step(&copy, inputs, &report);
            double now = cpu_us();
            *(is_match ? &match_us : &world_us) += now - start;
            start = now;
        }
        rig_think(rig);
        double thought = cpu_us() - start;
        think_us += thought;
        if (thought > worst_us) worst_us = thought;
    }
    printf("  bots_begin %.0f us; a tick of 256: world_step %.1f us, match_step %.1f us, "
           "bots_think %.1f us (worst %.0f); %d ring-outs a minute, %d unaided\n",
           begin_us, world_us / rig->ticks, match_us / rig->ticks, think_us / rig->ticks, worst_us,
           rig->ring_outs, rig->unaided_falls);
    rig_destroy(rig);
}

typedef struct {
    const char *name;
    void (*run)(const Options *options, const Stage *stage);
    bool on_large_maps;
} Section;

static const Section SECTIONS[] = {
    {"levels", levels, false},     {"styles", styles, false}, {"modes", modes, false},
    {"fairness", fairness, false}, {"alone", alone, true},    {"cost", cost, true},
};

static void run_section(const Section *section, const Options *options) {
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const BuiltinMap *map = builtin_map_at(i);
        if (!map->in_default_rotation && !section->on_large_maps) continue;
        printf("%s on %s\n", section->name, map->id);
        Stage stage = contest_stage(map->id, &options->tuning);
        section->run(options, &stage);
        stage_free(&stage);
    }
}

int main(int argc, char **argv) {
    Options options = {.matches = argc > 2 ? (int32_t)strtol(argv[2], NULL, 10) : 20};
    Error error;
    if (!tuning_load(&options.tuning, argc > 3 ? argv[3] : "default", &error)) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    const char *wanted = argc > 1 ? argv[1] : "all";
    bool ran = false;
    for (size_t i = 0; i < sizeof SECTIONS / sizeof *SECTIONS && options.matches > 0; i++) {
        if (strcmp(wanted, "all") != 0 && strcmp(wanted, SECTIONS[i].name) != 0) continue;
        run_section(&SECTIONS[i], &options);
        ran = true;
    }
    if (ran) return 0;
    bool asked = strcmp(wanted, "--help") == 0;
    fputs(USAGE, asked ? stdout : stderr);
    return asked ? 0 : 2;
}
