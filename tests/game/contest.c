#include "game/contest.h"

#include "game/terrain.h"
#include "sim/rng.h"

#include <stdio.h>
#include <stdlib.h>

Stage contest_stage(const char *id, const Tuning *tuning) {
    Stage stage;
    Error error = {"no such map"};
    const BuiltinMap *builtin = builtin_map_find(id);
    if (builtin && builtin_map_load(&stage, builtin, tuning, &error)) return stage;
    fprintf(stderr, "%s: %s\n", id, error.text);
    abort();
}

Contest contest_between(const Stage *stage, Mode mode, Entrant first, Entrant second) {
    return (Contest){
        .stage = stage,
        .tuning = tuning_default(),
        .rules = {.mode = mode},
        .count = 2,
        .entrants = {first, second},
        .matches = 1,
        .seed = 1,
    };
}

static Input dash_at_first_slot(const World *world, const Body *body) {
    const Tuning *tuning = &world->tuning;
    const Body *foe = &world->bodies[0];
    if (!body->present || !foe->present || body->cooldown_ticks > 0 || body->held.buttons)
        return (Input){0};
    int32_t side = foe->x < body->x ? -1 : 1;
    Fixed end = centre_of(world, body) + side * (tuning->dash_ticks + 2) * tuning->dash_speed;
    int32_t row = tile_index(feet_of(world, body), tuning->tile_size) - 1;
    if (!body->grounded || !can_stand_at(world, tile_index(end, tuning->tile_size), row))
        return (Input){0};
    return (Input){(int8_t)(side * MOVE_FULL), BUTTON_DASH};
}

static void seat_entrants(Rig *rig, const Contest *contest) {
    BotLevel levels[CONTEST_MAX_ENTRANTS] = {0};
    int32_t bots = 0;
    for (; bots < contest->count && contest->entrants[bots] < ENTRANT_STILL; bots++)
        levels[bots] = (BotLevel)contest->entrants[bots];
    rig_add_bots(rig, levels, bots);
    for (int32_t slot = bots; slot < contest->count; slot++)
        match_join(rig->match, "Person", false, false);
}

static void play_tick(Rig *rig, const Contest *contest, Tally *tally) {
    uint8_t actions[CONTEST_MAX_ENTRANTS] = {0};
    for (int32_t slot = 0; slot < contest->count; slot++) {
        actions[slot] = rig->world->bodies[slot].action;
        if (contest->entrants[slot] == ENTRANT_DASHER)
            rig->held[slot] = dash_at_first_slot(rig->world, &rig->world->bodies[slot]);
    }
    bool in_play = rig->status->phase == PHASE_PLAY;
    bool is_last_tick = in_play && rig->status->ticks_left == 1;
    rig_step(rig);
    tally->play_ticks += in_play;
    tally->matches_to_the_clock += is_last_tick && rig->status->phase == PHASE_RESULT;
    for (int32_t slot = 0; slot < contest->count; slot++) {
        uint8_t action = rig->world->bodies[slot].action;
        tally->dashes += action != actions[slot] && action == ACTION_DASH;
        tally->backsteps += action != actions[slot] && action == ACTION_BACKSTEP;
    }
}

static void play_match(const Contest *contest, uint64_t seed, Tally *tally) {
    Rig *rig = rig_create(seed, &contest->rules, &contest->stage->map, &contest->tuning);
    seat_entrants(rig, contest);
    if (!rig_run_to(rig, PHASE_PLAY)) abort();
    bool began_left[CONTEST_MAX_ENTRANTS] = {0};
    for (int32_t slot = 0; slot < contest->count; slot++)
        began_left[slot] =
            centre_of(rig->world, &rig->world->bodies[slot]) < middle_of_stage(rig->world);
    while (rig->status->phase != PHASE_RESULT) play_tick(rig, contest, tally);

    Side winner = rig->status->winner;
    if (winner.slot != NO_SLOT) {
        tally->wins[winner.slot]++;
        tally->best_scores += rig->board->players[winner.slot].score;
        tally->wins_from_left += began_left[winner.slot];
        tally->wins_from_right += !began_left[winner.slot];
    } else if (winner.team != TEAM_NONE) {
        tally->team_wins[winner.team]++;
        tally->best_scores += rig->status->team_scores[winner.team];
    } else {
        tally->draws++;
    }
    tally->ring_outs += rig->ring_outs;
    tally->unaided_falls += rig->unaided_falls;
    tally->matches_without_ring_out += rig->ring_outs == 0;
    rig_destroy(rig);
}

Tally contest_run(const Contest *contest) {
    Tally tally = {0};
    for (int32_t i = 0; i < contest->matches; i++)
        play_match(contest, rng_mix(contest->seed + (uint64_t)i), &tally);
    return tally;
}
