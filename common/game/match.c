#include "game/match_state.h"
#include "game/terrain.h"

#include <stdlib.h>
#include <string.h>

/* Longer times and higher scores are cut to these, so that no count of ticks overflows. */
enum { LONGEST_S = 7 * 24 * 60 * 60, HIGHEST_SCORE_LIMIT = 1000000 };

static const ModeRules *const MODES[MODE_COUNT] = {
    [MODE_BRAWL] = &BRAWL_RULES,
    [MODE_LAST] = &LAST_RULES,
    [MODE_HILL] = &HILL_RULES,
    [MODE_DUEL] = &DUEL_RULES,
};

MatchRules match_default_rules(void) {
    return (MatchRules){
        .mode = MODE_BRAWL, .warmup_s = 2, .countdown_s = 3, .result_s = 8, .idle_s = 60};
}

Match *match_create(uint64_t seed, Tick first_tick) {
    Match *match = calloc(1, sizeof *match);
    if (!match) return NULL;
    match->rng.state = seed;
    match->world.tick = first_tick;
    match->mode = MODES[MODE_BRAWL];
    return match;
}

void match_destroy(Match *match) {
    free(match);
}

static MatchRules complete_rules(MatchRules rules) {
    const ModeRules *mode = MODES[rules.mode];
    rules.teams = rules.teams && mode->has_teams;
    if (rules.time_limit_s <= 0) rules.time_limit_s = mode->time_limit_s;
    if (rules.score_limit <= 0) rules.score_limit = mode->score_limit;
    rules.score_limit = int_min(rules.score_limit, HIGHEST_SCORE_LIMIT);
    rules.time_limit_s = int_min(rules.time_limit_s, LONGEST_S);
    rules.warmup_s = int_clamp(rules.warmup_s, 0, LONGEST_S);
    rules.countdown_s = int_clamp(rules.countdown_s, 0, LONGEST_S);
    rules.result_s = int_clamp(rules.result_s, 0, LONGEST_S);
    rules.idle_s = int_clamp(rules.idle_s, 0, LONGEST_S);
    return rules;
}

/* The tick goes on, and every body's life changes. */
static void change_stage(World *world, TileMap map, Tuning tuning) {
    uint8_t lives[WORLD_MAX_BODIES];
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) lives[i] = world->bodies[i].life;
    Tick tick = world->tick;
    map.crumbled_columns = 0;
    world_init(world, &map, &tuning);
    world->tick = tick;
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) world->bodies[i].life = (uint8_t)(lives[i] + 1);
}

static int32_t count_bare_columns(const TileMap *map) {
    int32_t bare = map->width / 2;
    for (int32_t row = 0; row < map->height; row++)
        for (int32_t column = 0; column < bare; column++)
            if (tile_rule_at(map, column, row)->has_top ||
                tile_rule_at(map, map->width - 1 - column, row)->has_top)
                bare = column;
    return bare;
}

bool match_begin(Match *match, const MatchRules *rules, const TileMap *map, const Tuning *tuning) {
    if ((unsigned)rules->mode >= MODE_COUNT) return false;
    match->rules = complete_rules(*rules);
    match->mode = MODES[rules->mode];
    change_stage(&match->world, *map, *tuning);
    spawns_find(&match->spawns, &match->world, &match->rng);
    if (rules->mode == MODE_HILL) match->hill = hill_find(&match->world.map);
    match->bare_columns = count_bare_columns(&match->world.map);

    MatchStatus *status = &match->board.status;
    *status = (MatchStatus){
        .mode = rules->mode,
        .teams = match->rules.teams,
        .paused = status->paused,
        .score_to_win = match->rules.score_limit,
    };
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) match->board.players[slot].queue_place = 0;
    match_set_ballot(match, NULL, 0);
    teams_assign_all(match);
    flow_begin_warmup(match);
    return true;
}

void match_set_paused(Match *match, bool paused) {
    match->board.status.paused = paused;
    flow_apply_pause(match);
}

void match_step(Match *match, const Input inputs[MATCH_SLOTS], MatchEvents *events) {
    Input by_body[WORLD_MAX_BODIES] = {0};
    memcpy(by_body, inputs, MATCH_SLOTS * sizeof *inputs);
    events->ring_out_count = 0;
    world_step(&match->world, by_body, &match->report);
    if (match->board.status.paused) return;
    BodyList present;
    lives_list(match, &present);
    credit_update(match->credits, &match->world, &match->report, &match->board, &present);
    lives_ring_out(match, &present, events);
    roster_watch_idlers(match, inputs);
    lives_respawn(match);
    flow_advance(match);
}

bool match_is_over(const Match *match) {
    const MatchStatus *status = &match->board.status;
    return status->phase == PHASE_RESULT && status->ticks_left == 0 && !status->paused;
}

int32_t match_slot_end(const Match *match) {
    return match->slot_end;
}

const World *match_world(const Match *match) {
    return &match->world;
}

const StepReport *match_report(const Match *match) {
    return &match->report;
}

const Scoreboard *match_scoreboard(const Match *match) {
    return &match->board;
}
