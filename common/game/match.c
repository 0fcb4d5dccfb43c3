#include "game/match.h"

#include "game/ballot.h"
#include "game/flow.h"
#include "game/players.h"
#include "game/teams.h"

#include <stdlib.h>
#include <string.h>

/* Longer times and higher scores are cut to these, so that no count of ticks overflows. */
enum { LONGEST_S = 7 * 24 * 60 * 60, HIGHEST_SCORE_LIMIT = 1000000 };

/* People may join before the first match_begin, when there are no hooks to call yet. */
static const ModeRules NO_MODE = {0};

MatchRules match_default_rules(void) {
    return (MatchRules){.warmup_s = 2, .countdown_s = 3, .result_s = 8, .idle_s = 60};
}

Match *match_create(uint64_t seed, Tick first_tick) {
    Match *match = calloc(1, sizeof *match);
    if (!match) return NULL;
    match->rng.state = seed;
    match->world.tick = first_tick;
    match->mode = &NO_MODE;
    match->lives.world = &match->world;
    match->lives.report = &match->report;
    match->lives.roster = &match->roster;
    match->lives.rng = &match->rng;
    match->context = (ModeContext){
        .world = &match->world,
        .roster = &match->roster,
        .status = &match->roster.board.status,
        .rules = &match->rules,
        .rng = &match->rng,
    };
    return match;
}

void match_destroy(Match *match) {
    if (!match) return;
    for (Mode mode = 0; mode < MATCH_MAX_MODES; mode++) free(match->mode_states[mode]);
    free(match);
}

static MatchRules complete_rules(MatchRules rules, const ModeRules *mode) {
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

/* Changes the map and the tuning, and leaves the roster and the scores alone. The tick goes on.
 * Every body gets a new life number, so that nothing takes it for the one on the last map. */
static void change_stage(Match *match, TileMap map, Tuning tuning) {
    World *world = &match->world;
    uint8_t lives[WORLD_MAX_BODIES];
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) lives[i] = world->bodies[i].life;
    Tick tick = world->tick;
    map.crumbled_columns = 0;
    world_init(world, &map, &tuning);
    world->tick = tick;
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++) world->bodies[i].life = (uint8_t)(lives[i] + 1);
    spawns_find(&match->lives.spawns, world, &match->rng);
    if (match->mode->on_stage) match->mode->on_stage(&match->context);
}

static bool change_mode(Match *match, Mode number, const ModeRules *mode) {
    if (number >= MATCH_MAX_MODES || !mode->judge) return false;
    void **state = &match->mode_states[number];
    if (!*state && mode->state_size > 0) {
        *state = calloc(1, mode->state_size);
        if (!*state) return false;
    }
    match->mode = mode;
    match->context.state = *state;
    return true;
}

bool match_begin(Match *match, const ModeRules *mode, const MatchRules *rules, const TileMap *map,
                 const Tuning *tuning) {
    if (!change_mode(match, rules->mode, mode)) return false;
    match->rules = complete_rules(*rules, mode);
    change_stage(match, *map, *tuning);

    MatchStatus *status = &match->roster.board.status;
    *status = (MatchStatus){
        .mode = rules->mode,
        .teams = match->rules.teams,
        .paused = status->paused,
        .score_to_win = match->rules.score_limit,
    };
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        match->roster.board.players[slot].queue_place = 0;
    roster_sweep(&match->roster);
    ballot_open(&match->roster, NULL, 0);
    teams_assign_all(&match->roster);
    flow_begin_warmup(match);
    return true;
}

bool match_wants_stage(const Match *match) {
    return match->wants_stage;
}

Twist match_twist(Match *match, TileMap *map, Tuning *tuning) {
    if (match->roster.board.status.sudden_death) return TWIST_NONE;
    return twist_deal(&match->twists, &match->rng, map, tuning);
}

void match_change_stage(Match *match, const TileMap *map, const Tuning *tuning, Twist twist) {
    change_stage(match, *map, *tuning);
    match->roster.board.status.twist = twist;
    match->wants_stage = false;
    lives_line_up(&match->lives);
    flow_apply_pause(match);
}

int32_t match_join(Match *match, const char *name, bool is_bot, bool as_spectator) {
    int32_t slot = roster_add(&match->roster, name, is_bot, as_spectator);
    if (slot == NO_SLOT) return NO_SLOT;
    match->lives.respawn_ticks[slot] = 0;
    wardrobe_dress(&match->wardrobe, &match->roster.board, slot, (Outfit){0});
    players_enter(match, slot, as_spectator);
    return slot;
}

void match_leave(Match *match, int32_t slot) {
    if (!roster_card(&match->roster, slot)) return;
    players_withdraw(match, slot);
    roster_remove(&match->roster, slot);
    players_changed(match);
}

void match_set_loading(Match *match, int32_t slot, bool loading) {
    if (roster_card(&match->roster, slot)) match->roster.entrants[slot].loading = loading;
}

void match_set_away(Match *match, int32_t slot, bool away) {
    PlayerCard *card = roster_card(&match->roster, slot);
    if (!card || card->away == away) return;
    card->away = away;
    match->roster.entrants[slot].idle_ticks = 0;
    if (!away && card->role == ROLE_WAITING) card->role = players_role_on_arrival(match, slot);
    players_changed(match);
}

void match_set_spectating(Match *match, int32_t slot, bool spectating) {
    const PlayerCard *card = roster_card(&match->roster, slot);
    if (!card || spectating == (card->role == ROLE_SPECTATOR)) return;
    if (!spectating && !roster_has_room(&match->roster, false)) return;
    players_withdraw(match, slot);
    players_enter(match, slot, spectating);
}

bool match_choose_team(Match *match, int32_t slot, Team team) {
    const PlayerCard *card = roster_card(&match->roster, slot);
    if (!card || (team != TEAM_RED && team != TEAM_BLUE)) return false;
    if (card->team == team) return true;
    if (players_are_in_sudden_death(match)) return false;
    int32_t in_exchange = NO_SLOT;
    if (!teams_may_change(&match->roster, slot, &in_exchange)) return false;
    if (in_exchange != NO_SLOT) players_change_sides(match, in_exchange);
    players_change_sides(match, slot);
    return true;
}

void match_set_in_lobby(Match *match, bool in_lobby) {
    MatchStatus *status = &match->roster.board.status;
    status->in_lobby = in_lobby && status->phase == PHASE_WARMUP;
}

void match_wish_outfit(Match *match, int32_t slot, Outfit wish) {
    if (roster_card(&match->roster, slot))
        wardrobe_dress(&match->wardrobe, &match->roster.board, slot, wish);
}

void match_set_ready(Match *match, int32_t slot, bool ready) {
    PlayerCard *card = roster_card(&match->roster, slot);
    if (card) card->ready = ready;
}

void match_set_owner(Match *match, int32_t slot, bool is_owner) {
    PlayerCard *card = roster_card(&match->roster, slot);
    if (card) card->is_owner = is_owner;
}

void match_set_wins(Match *match, int32_t slot, int32_t wins) {
    PlayerCard *card = roster_card(&match->roster, slot);
    if (card) card->wins = wins;
}

void match_set_ballot(Match *match, const char *const *names, int32_t count) {
    ballot_open(&match->roster, names, count);
}

void match_vote(Match *match, int32_t slot, int32_t choice) {
    ballot_vote(&match->roster, slot, choice);
}

int32_t match_elected(const Match *match) {
    return ballot_elected(&match->roster);
}

void match_set_paused(Match *match, bool paused) {
    match->roster.board.status.paused = paused;
    flow_apply_pause(match);
}

void match_restart_idle_clock(Match *match, int32_t slot) {
    if (roster_card(&match->roster, slot)) match->roster.entrants[slot].idle_ticks = 0;
}

/* Whether those who are ready could play a match by themselves, or with the bots. */
static bool some_wait_to_start(const Roster *roster) {
    int32_t ready = 0, bots = 0;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (!is_contender(card) || card->away) continue;
        ready += card->ready;
        bots += card->is_bot;
    }
    return ready > 0 && ready + bots >= 2;
}

static void make_idlers_spectate(Match *match, const Input inputs[MATCH_SLOTS]) {
    int32_t limit = match_ticks(match, match->rules.idle_s);
    if (limit == 0) return;
    Roster *roster = &match->roster;
    bool in_lobby = roster->board.status.in_lobby;
    bool some_wait = in_lobby && some_wait_to_start(roster);
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        if (in_lobby && (!some_wait || roster->board.players[slot].ready))
            match_restart_idle_clock(match, slot);
        else if (roster_count_idling(roster, slot, inputs[slot], limit))
            match_set_spectating(match, slot, true);
    }
}

void match_step(Match *match, const Input inputs[MATCH_SLOTS], MatchEvents *events) {
    Input by_body[WORLD_MAX_BODIES] = {0};
    memcpy(by_body, inputs, MATCH_SLOTS * sizeof *inputs);
    events->ring_out_count = 0;
    match->wants_stage = false;
    world_step(&match->world, by_body, &match->report);
    if (match->roster.board.status.paused) return;
    BodyList present;
    lives_list(&match->lives, &present);
    credit_update(match->lives.credits, &match->world, &match->report, &match->roster.board,
                  &present);
    players_ring_out(match, &present, events);
    make_idlers_spectate(match, inputs);
    players_respawn(match);
    flow_advance(match);
}

bool match_is_over(const Match *match) {
    const MatchStatus *status = &match->roster.board.status;
    return status->phase == PHASE_RESULT && status->ticks_left == 0 && !status->paused;
}

int32_t match_slot_end(const Match *match) {
    return match->roster.slot_end;
}

const ModeRules *match_mode(const Match *match) {
    return match->mode;
}

const World *match_world(const Match *match) {
    return &match->world;
}

const StepReport *match_report(const Match *match) {
    return &match->report;
}

const Scoreboard *match_scoreboard(const Match *match) {
    return &match->roster.board;
}
