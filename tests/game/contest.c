#include "game/contest.h"

#include "game/terrain.h"
#include "sim/rng.h"

#include <stdio.h>
#include <stdlib.h>

enum { ENDLESS_S = 3600, MOST_MAPS = 32 };

Stage contest_stage(const char *id, const Tuning *tuning) {
    Stage stage;
    Error error = {"no such map"};
    const BuiltinMap *builtin = builtin_map_find(id);
    if (builtin && builtin_map_load(&stage, builtin, tuning, &error)) return stage;
    fprintf(stderr, "%s: %s\n", id, error.text);
    abort();
}

Contest contest_between(Mode mode, Contestant first, Contestant second, int32_t matches) {
    return (Contest){
        .tuning = tuning_default(),
        .rules = {.mode = mode},
        .count = 2,
        .contestants = {first, second},
        .matches = matches,
    };
}

Contest contest_of(Contest contest, int32_t count, bool teams) {
    while (contest.count < count) contest.contestants[contest.count++] = contest.contestants[0];
    contest.rules.teams = teams;
    return contest;
}

static void add_contestants(Rig *rig, const Contest *contest) {
    BotLevel levels[CONTEST_MAX_CONTESTANTS] = {0};
    int32_t bots = 0;
    for (; bots < contest->count && contest->contestants[bots] < CONTESTANT_IDEA; bots++)
        levels[bots] = (BotLevel)contest->contestants[bots];
    rig_add_bots(rig, levels, bots);
    for (int32_t slot = bots; slot < contest->count; slot++)
        match_join(rig->match, "Person", false, false);
}

/* The spans of one match that are still being timed. */
typedef struct {
    int32_t sudden_death_ticks;
    int32_t wait_ticks[CONTEST_MAX_CONTESTANTS];
} Timers;

static void time_sudden_death(const MatchStatus *status, Timers *timers, Tally *tally) {
    bool runs =
        status->sudden_death && (status->phase == PHASE_COUNTDOWN || status->phase == PHASE_PLAY);
    timers->sudden_death_ticks = runs ? timers->sudden_death_ticks + 1 : 0;
    tally->longest_sudden_death_ticks =
        int_max(tally->longest_sudden_death_ticks, timers->sudden_death_ticks);
}

static void time_wait(const Rig *rig, int32_t slot, Timers *timers, Tally *tally) {
    bool waits = !rig->world->bodies[slot].present && !rig->status->sudden_death;
    timers->wait_ticks[slot] = waits ? timers->wait_ticks[slot] + 1 : 0;
    tally->waits += timers->wait_ticks[slot] == 1;
    tally->wait_ticks += waits;
    tally->longest_wait_ticks = int_max(tally->longest_wait_ticks, timers->wait_ticks[slot]);
}

static void play_tick(Rig *rig, const Contest *contest, Timers *timers, Tally *tally) {
    const Body *bodies = rig->world->bodies;
    for (int32_t slot = 0; slot < contest->count; slot++) {
        Contestant contestant = contest->contestants[slot];
        if (contestant >= CONTESTANT_IDEA)
            rig->held[slot] = idea_input((Idea)(contestant - CONTESTANT_IDEA), rig->world,
                                         &bodies[slot], &bodies[0]);
    }
    bool in_play = rig->status->phase == PHASE_PLAY;
    rig_step(rig);
    tally->play_ticks += in_play;
    tally->match_ticks++;
    time_sudden_death(rig->status, timers, tally);
    for (int32_t slot = 0; slot < contest->count; slot++) time_wait(rig, slot, timers, tally);
}

typedef struct {
    Stage stages[MOST_MAPS];
    int32_t count;
} Tour;

static void play_match(const Contest *contest, const Tour *tour, int32_t map, Tally *tally) {
    uint64_t seed = rng_mix((uint64_t)tally->matches + 1);
    Rig *rig = rig_create(seed, &contest->rules, &tour->stages[map].map, &contest->tuning);
    rig->rotation = tour->stages;
    rig->rotation_size = tour->count;
    rig->stages_played = map;
    add_contestants(rig, contest);
    if (!rig_run_to(rig, PHASE_PLAY)) abort();
    bool began_left[CONTEST_MAX_CONTESTANTS] = {0};
    for (int32_t slot = 0; slot < contest->count; slot++)
        began_left[slot] =
            centre_of(rig->world, &rig->world->bodies[slot]) < middle_of_stage(rig->world);
    Timers timers = {0};
    while (rig->status->phase != PHASE_RESULT) {
        if (rig->ticks > ENDLESS_S * contest->tuning.tick_rate) abort();
        play_tick(rig, contest, &timers, tally);
    }

    Side winner = rig->status->winner;
    if (winner.slot != NO_SLOT) {
        tally->wins[winner.slot]++;
        tally->wins_short_of_limit +=
            rig->status->round > 0 &&
            rig->board->players[winner.slot].score < rig->status->score_to_win;
        tally->wins_from_left += began_left[winner.slot];
        tally->wins_from_right += !began_left[winner.slot];
    } else if (winner.team != TEAM_NONE) {
        tally->team_wins[winner.team]++;
    } else {
        tally->draws++;
    }
    tally->matches++;
    tally->sudden_deaths += rig->status->sudden_death;
    for (int32_t slot = 0; slot < contest->count; slot++) {
        const PlayerCard *card = &rig->board->players[slot];
        tally->falls[slot] += card->falls;
        tally->team_falls[card->team] += card->falls;
    }
    tally->longest_ticks = int_max(tally->longest_ticks, rig->ticks);
    tally->ring_outs += rig->ring_outs;
    tally->unaided_falls += rig->unaided_falls;
    tally->matches_without_ring_out += rig->ring_outs == 0;
    rig_destroy(rig);
}

Tally contest_tour(Contest contest) {
    Tour tour = {0};
    for (size_t i = 0; i < builtin_map_count() && tour.count < MOST_MAPS; i++) {
        const BuiltinMap *map = builtin_map_at(i);
        if (contest.map ? map == builtin_map_find(contest.map) : map->in_default_rotation)
            tour.stages[tour.count++] = contest_stage(map->id, &contest.tuning);
    }
    Tally tally = {.fewest_wins_on_a_map = contest.matches};
    for (int32_t map = 0; map < tour.count; map++) {
        int32_t wins_before = tally.wins[0];
        for (int32_t match = 0; match < contest.matches; match++)
            play_match(&contest, &tour, map, &tally);
        tally.fewest_wins_on_a_map =
            int_min(tally.fewest_wins_on_a_map, tally.wins[0] - wins_before);
    }
    for (int32_t map = 0; map < tour.count; map++) stage_free(&tour.stages[map]);
    return tally;
}

int32_t contest_falls_alone(const Stage *stage, const Tuning *tuning, int32_t minutes) {
    MatchRules rules = match_default_rules();
    Rig *rig = rig_create(1, &rules, &stage->map, tuning);
    rig_add_bots(rig, (BotLevel[]){BOT_HARD}, 1);
    rig_run(rig, minutes * 60 * tuning->tick_rate);
    int32_t falls = rig->ring_outs;
    rig_destroy(rig);
    return falls;
}
