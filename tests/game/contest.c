#include "game/contest.h"

#include "game/terrain.h"
#include "sim/rng.h"

#include <stdio.h>
#include <stdlib.h>

enum { ENDLESS_S = 3600 };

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

Contest contest_of_four(Contest contest, bool teams) {
    contest.count = 4;
    contest.contestants[2] = contest.contestants[3] = contest.contestants[0];
    contest.rules.teams = teams;
    return contest;
}

static bool has_floor_ahead(const World *world, const Body *body, Fixed distance) {
    Fixed tile = world->tuning.tile_size;
    return can_stand_at(world, tile_index(centre_of(world, body) + distance, tile),
                        tile_index(feet_of(world, body), tile) - 1);
}

static Input dash_at_first_slot(const World *world, const Body *body) {
    const Tuning *tuning = &world->tuning;
    const Body *foe = &world->bodies[0];
    if (!body->present || !foe->present || body->cooldown_ticks > 0 || body->held.buttons)
        return (Input){0};
    int32_t side = foe->x < body->x ? -1 : 1;
    Fixed reach = (tuning->dash_ticks + 2) * tuning->dash_speed;
    if (!body->grounded || !has_floor_ahead(world, body, side * reach)) return (Input){0};
    return (Input){(int8_t)(side * MOVE_FULL), BUTTON_DASH};
}

static Input rush_at_first_slot(const World *world, const Body *body) {
    Input dash = dash_at_first_slot(world, body);
    if (dash.buttons || !body->grounded) return dash;
    int32_t side = world->bodies[0].x < body->x ? -1 : 1;
    bool is_safe = has_floor_ahead(world, body, side * 2 * world->tuning.body_width);
    return (Input){.move = (int8_t)(is_safe ? side * MOVE_FULL : 0)};
}

static void add_contestants(Rig *rig, const Contest *contest) {
    BotLevel levels[CONTEST_MAX_CONTESTANTS] = {0};
    int32_t bots = 0;
    for (; bots < contest->count && contest->contestants[bots] < CONTESTANT_STILL; bots++)
        levels[bots] = (BotLevel)contest->contestants[bots];
    rig_add_bots(rig, levels, bots);
    for (int32_t slot = bots; slot < contest->count; slot++)
        match_join(rig->match, "Person", false, false);
}

static void play_tick(Rig *rig, const Contest *contest, Tally *tally) {
    uint8_t actions[CONTEST_MAX_CONTESTANTS] = {0};
    for (int32_t slot = 0; slot < contest->count; slot++) {
        actions[slot] = rig->world->bodies[slot].action;
        if (contest->contestants[slot] == CONTESTANT_DASHER)
            rig->held[slot] = dash_at_first_slot(rig->world, &rig->world->bodies[slot]);
        if (contest->contestants[slot] == CONTESTANT_RUSHER)
            rig->held[slot] = rush_at_first_slot(rig->world, &rig->world->bodies[slot]);
    }
    bool in_play = rig->status->phase == PHASE_PLAY;
    rig_step(rig);
    tally->play_ticks += in_play;
    for (int32_t slot = 0; slot < contest->count; slot++) {
        uint8_t action = rig->world->bodies[slot].action;
        tally->dashes += action != actions[slot] && action == ACTION_DASH;
        tally->backsteps += action != actions[slot] && action == ACTION_BACKSTEP;
    }
}

static void play_match(const Contest *contest, const Stage *stage, Tally *tally) {
    uint64_t seed = rng_mix((uint64_t)tally->matches + 1);
    Rig *rig = rig_create(seed, &contest->rules, &stage->map, &contest->tuning);
    add_contestants(rig, contest);
    if (!rig_run_to(rig, PHASE_PLAY)) abort();
    bool began_left[CONTEST_MAX_CONTESTANTS] = {0};
    for (int32_t slot = 0; slot < contest->count; slot++)
        began_left[slot] =
            centre_of(rig->world, &rig->world->bodies[slot]) < middle_of_stage(rig->world);
    while (rig->status->phase != PHASE_RESULT) {
        if (rig->ticks > ENDLESS_S * contest->tuning.tick_rate) abort();
        play_tick(rig, contest, tally);
    }

    Side winner = rig->status->winner;
    if (winner.slot != NO_SLOT) {
        tally->wins[winner.slot]++;
        tally->wins_from_left += began_left[winner.slot];
        tally->wins_from_right += !began_left[winner.slot];
    } else if (winner.team != TEAM_NONE) {
        tally->team_wins[winner.team]++;
    } else {
        tally->draws++;
    }
    tally->matches++;
    tally->longest_ticks = int_max(tally->longest_ticks, rig->ticks);
    tally->ring_outs += rig->ring_outs;
    tally->unaided_falls += rig->unaided_falls;
    tally->matches_without_ring_out += rig->ring_outs == 0;
    rig_destroy(rig);
}

Tally contest_tour(Contest contest) {
    Tally tally = {.fewest_wins_on_a_map = contest.matches};
    for (size_t i = 0; i < builtin_map_count(); i++) {
        if (!builtin_map_at(i)->in_default_rotation) continue;
        Stage stage = contest_stage(builtin_map_at(i)->id, &contest.tuning);
        int32_t wins_before = tally.wins[0];
        for (int32_t match = 0; match < contest.matches; match++)
            play_match(&contest, &stage, &tally);
        tally.fewest_wins_on_a_map =
            int_min(tally.fewest_wins_on_a_map, tally.wins[0] - wins_before);
        stage_free(&stage);
    }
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
