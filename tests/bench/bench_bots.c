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
    "usage: bench_bots all|levels|styles|modes|maps|fairness|sides|alone|cost [MATCHES [TUNING]]\n"
    "MATCHES is for each map and figure (20). TUNING is default, classic or a file.\n";

typedef struct {
    Tuning tuning;
    int32_t matches;
} Options;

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
           mode_name(mode), bot_level_name((BotLevel)first), bot_level_name((BotLevel)second),
           100.0 * tally.wins[0] / tally.matches, tally.matches,
           100 * tally.fewest_wins_on_a_map / options->matches, tally.draws);
}

static void levels(const Options *options) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        print_pairing(options, mode, CONTESTANT_HARD, CONTESTANT_NORMAL);
        print_pairing(options, mode, CONTESTANT_NORMAL, CONTESTANT_EASY);
    }
}

/* A camper needs a corner, so it plays where there is one, and is compared with standing there. */
static void print_idea(const Options *options, Idea idea, const char *map) {
    printf("  %-11s %-7s", idea_name(idea), map ? map : "");
    for (Contestant level = CONTESTANT_EASY; level <= CONTESTANT_HARD; level++) {
        Contest contest = series(options, MODE_BRAWL, level, contestant_with(idea));
        contest.map = map;
        Tally tally = contest_tour(contest);
        printf("  %s: %4.1f falls a minute, wins %4.1f%%", bot_level_name((BotLevel)level),
               per_minute(options, &tally, tally.falls[1]), 100.0 * tally.wins[1] / tally.matches);
    }
    putchar('\n');
}

static void styles(const Options *options) {
    for (Idea idea = 0; idea < IDEA_COUNT; idea++) print_idea(options, idea, NULL);
    print_idea(options, IDEA_STILL, "corners");
    print_idea(options, IDEA_CAMPER, "corners");
}

/* With the usual countdown, so that times are those that players see. */
static Contest equals(const Options *options, Mode mode, int32_t count, bool teams) {
    Contest contest = series(options, mode, CONTESTANT_NORMAL, CONTESTANT_NORMAL);
    contest.rules.countdown_s = match_default_rules().countdown_s;
    return contest_of(contest, count, teams);
}

static void print_mode(const Options *options, Mode mode, bool teams) {
    double rate = options->tuning.tick_rate;
    Tally tally = contest_tour(equals(options, mode, 6, teams));
    printf(
        "  %-5s %-5s %d matches of %.0f s (longest %.0f), %d with sudden death (longest %.0f s), "
        "%d draws, %d won short of the limit; %.1f ring-outs a minute, %.1f unaided; "
        "out for %.1f s (longest %.0f)\n",
        mode_name(mode), teams ? "teams" : "", tally.matches,
        tally.match_ticks / rate / tally.matches, tally.longest_ticks / rate, tally.sudden_deaths,
        tally.longest_sudden_death_ticks / rate, tally.draws, tally.wins_short_of_limit,
        per_minute(options, &tally, tally.ring_outs),
        per_minute(options, &tally, tally.unaided_falls), tally.wait_ticks / rate / tally.waits,
        tally.longest_wait_ticks / rate);
}

static void modes(const Options *options) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        print_mode(options, mode, false);
        if (mode_rules(mode)->has_teams) print_mode(options, mode, true);
    }
}

static void print_map(const Options *options, const char *map, int32_t count) {
    Contest contest = equals(options, MODE_BRAWL, count, true);
    contest.map = map;
    Tally tally = contest_tour(contest);
    printf("  %-9s %2d bots: each falls %.1f times a minute, %.0f%% of those unaided; red %d, blue "
           "%d\n",
           map, count, per_minute(options, &tally, tally.ring_outs) / count,
           100.0 * tally.unaided_falls / tally.ring_outs, tally.team_wins[TEAM_RED],
           tally.team_wins[TEAM_BLUE]);
}

static void maps(const Options *options) {
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const BuiltinMap *map = builtin_map_at(i);
        print_map(options, map->id, map->in_default_rotation ? 6 : 16);
        if (!map->in_default_rotation) print_map(options, map->id, 64);
    }
}

static void fairness(const Options *options) {
    Tally duel = contest_tour(series(options, MODE_DUEL, CONTESTANT_HARD, CONTESTANT_HARD));
    Tally brawl = contest_tour(equals(options, MODE_BRAWL, 4, false));
    Tally teams = contest_tour(equals(options, MODE_BRAWL, 4, true));
    printf("  duel: slots %d %d, left %d, right %d; brawl: slots %d %d %d %d; red %d, blue %d\n",
           duel.wins[0], duel.wins[1], duel.wins_from_left, duel.wins_from_right, brawl.wins[0],
           brawl.wins[1], brawl.wins[2], brawl.wins[3], teams.team_wins[TEAM_RED],
           teams.team_wins[TEAM_BLUE]);
}

static void sides(const Options *options) {
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Contest contest = equals(options, MODE_BRAWL, 2, true);
        contest.map = builtin_map_at(i)->id;
        Tally tally = contest_tour(contest);
        printf("  %-9s red against blue: wins %d to %d, falls %d to %d, %.0f%% of those unaided\n",
               contest.map, tally.team_wins[TEAM_RED], tally.team_wins[TEAM_BLUE],
               tally.team_falls[TEAM_RED], tally.team_falls[TEAM_BLUE],
               100.0 * tally.unaided_falls / tally.ring_outs);
    }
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
} SECTIONS[] = {{"levels", levels},     {"styles", styles}, {"modes", modes}, {"maps", maps},
                {"fairness", fairness}, {"sides", sides},   {"alone", alone}, {"cost", cost}};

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
