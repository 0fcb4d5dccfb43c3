/* bench_bots.c: long series of bot matches, and what a match and its bots cost. */
#include "game/bots/nav.h"
#include "game/contest.h"
#include "game/terrains.h"
#include "import/tuning_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char USAGE[] =
    "usage: bench_bots all|levels|styles|modes|fairness|alone|cost [MATCHES [TUNING]]\n"
    "MATCHES is for each map and figure (20). TUNING is default, classic or a file.\n";

typedef struct {
    Tuning tuning;
    int32_t matches;
} Options;

static const char *const CONTESTANT_NAMES[] = {"easy",  "normal", "hard",
                                               "still", "dasher", "rusher"};

static Contest series(const Options *options, Mode mode, Contestant first, Contestant second) {
    Contest contest = contest_between(mode, first, second, options->matches);
    contest.tuning = options->tuning;
    return contest;
}

static double per_minute(const Options *options, const Tally *tally, int32_t count) {
    return 60.0 * options->tuning.tick_rate * count / tally->play_ticks;
}

static void print_pairing(const Options *options, Mode mode, Contestant first, Contestant second) {
    Tally tally = contest_tour(series(options, mode, first, second));
    printf("  %-5s %6s beats %-6s %5.1f%% of %d (%3d%% on its worst map), %d draws\n",
           mode_name(mode), CONTESTANT_NAMES[first], CONTESTANT_NAMES[second],
           100.0 * tally.wins[0] / tally.matches, tally.matches,
           100 * tally.fewest_wins_on_a_map / options->matches, tally.draws);
}

static void levels(const Options *options) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        print_pairing(options, mode, CONTESTANT_HARD, CONTESTANT_NORMAL);
        print_pairing(options, mode, CONTESTANT_NORMAL, CONTESTANT_EASY);
    }
}

static void styles(const Options *options) {
    for (Contestant level = CONTESTANT_EASY; level <= CONTESTANT_HARD; level++)
        for (Contestant style = CONTESTANT_STILL; style <= CONTESTANT_RUSHER; style++)
            print_pairing(options, MODE_BRAWL, level, style);
}

static Contest four_normal(const Options *options, Mode mode, bool teams) {
    return contest_of_four(series(options, mode, CONTESTANT_NORMAL, CONTESTANT_NORMAL), teams);
}

static void modes(const Options *options) {
    int32_t rate = options->tuning.tick_rate;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Tally tally = contest_tour(four_normal(options, mode, false));
        printf("  %-5s %d matches of %d s (longest %d), %d draws, %d without a ring-out; a minute: "
               "%.1f ring-outs, %.2f unaided, %.0f dashes, %.1f backsteps\n",
               mode_name(mode), tally.matches, tally.play_ticks / tally.matches / rate,
               tally.longest_ticks / rate, tally.draws, tally.matches_without_ring_out,
               per_minute(options, &tally, tally.ring_outs),
               per_minute(options, &tally, tally.unaided_falls),
               per_minute(options, &tally, tally.dashes),
               per_minute(options, &tally, tally.backsteps));
    }
}

static void fairness(const Options *options) {
    Tally duel = contest_tour(series(options, MODE_DUEL, CONTESTANT_HARD, CONTESTANT_HARD));
    Tally brawl = contest_tour(four_normal(options, MODE_BRAWL, false));
    Tally teams = contest_tour(four_normal(options, MODE_BRAWL, true));
    printf("  duel: slots %d %d, left %d, right %d; brawl: slots %d %d %d %d; red %d, blue %d\n",
           duel.wins[0], duel.wins[1], duel.wins_from_left, duel.wins_from_right, brawl.wins[0],
           brawl.wins[1], brawl.wins[2], brawl.wins[3], teams.team_wins[TEAM_RED],
           teams.team_wins[TEAM_BLUE]);
}

static void alone(const Options *options) {
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const char *id = builtin_map_at(i)->id;
        Stage stage = contest_stage(id, &options->tuning);
        printf("  %-9s a hard bot falls %d times in %d minutes\n", id,
               contest_falls_alone(&stage, &options->tuning, options->matches), options->matches);
        stage_free(&stage);
    }
}

static double cpu_us(void) {
    return 1e6 * (double)clock() / CLOCKS_PER_SEC;
}

/* At most: the links and visits take up memory only as bots come to use them. */
static size_t nav_bytes(const World *world) {
    static Nav nav;
    if (!nav_build(&nav, world)) abort();
    size_t ledges = (size_t)nav.ledge_count;
    size_t links = (size_t)int_min(nav.ledge_count * LEDGE_MAX_LINKS, NAV_MAX_LINKS);
    nav_free(&nav);
    return sizeof nav + ledges * (sizeof(Ledge) + sizeof(Visit)) + links * sizeof(NavLink);
}

static void print_cost(const Options *options, const char *name, const Stage *stage, Mode mode,
                       int32_t bots) {
    MatchRules rules = {.mode = mode, .time_limit_s = 60, .score_limit = 1000};
    Rig *rig = rig_create(1, &rules, &stage->map, &options->tuning);
    double start = cpu_us();
    if (!match_begin(rig->match, mode_rules(rules.mode), &rules, &stage->map, &options->tuning))
        abort();
    double begun = cpu_us();
    if (!bots_begin(rig->bots, rig->match)) abort();
    printf("  %s, %s, %d bots\n    map change: match_begin %.1f ms, bots_begin %.1f ms, "
           "navigation up to %zu KiB\n",
           name, mode_name(mode), bots, (begun - start) / 1000, (cpu_us() - begun) / 1000,
           nav_bytes(rig->world) / 1024);

    double match_us = 0, think_us = 0, worst_us = 0;
    bots_fill(rig->bots, rig->match, bots, BOT_HARD);
    while (rig->status->phase != PHASE_RESULT) {
        start = cpu_us();
        rig_step_match(rig);
        double stepped = cpu_us();
        rig_think(rig);
        double thought = cpu_us() - stepped;
        match_us += stepped - start;
        think_us += thought;
        if (thought > worst_us) worst_us = thought;
    }
    printf("    a tick: match_step %.1f us, bots_think %.1f us (worst %.0f)\n",
           match_us / rig->ticks, think_us / rig->ticks, worst_us);
    rig_destroy(rig);
}

static void cost(const Options *options) {
    Stage small = contest_stage("slimes", &options->tuning);
    Stage large = contest_stage("colosseum", &options->tuning);
    Stage largest = terrain_lattice(TILEMAP_MAX_SIDE);
    print_cost(options, "slimes", &small, MODE_BRAWL, 16);
    print_cost(options, "colosseum", &large, MODE_BRAWL, 16);
    print_cost(options, "colosseum", &large, MODE_BRAWL, 255);
    print_cost(options, "1024 x 1024 lattice", &largest, MODE_BRAWL, 255);
    print_cost(options, "1024 x 1024 lattice", &largest, MODE_HILL, 255);
    stage_free(&small);
    stage_free(&large);
    stage_free(&largest);
}

static const struct {
    const char *name;
    void (*run)(const Options *options);
} SECTIONS[] = {{"levels", levels},     {"styles", styles}, {"modes", modes},
                {"fairness", fairness}, {"alone", alone},   {"cost", cost}};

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
        puts(SECTIONS[i].name);
        SECTIONS[i].run(&options);
        ran = true;
    }
    if (ran) return 0;
    bool asked = strcmp(wanted, "--help") == 0;
    fputs(USAGE, asked ? stdout : stderr);
    return asked ? 0 : 2;
}
