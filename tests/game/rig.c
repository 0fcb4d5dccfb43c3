#include "game/rig.h"

#include <stdlib.h>
#include <string.h>

/* Near enough to the wrap that every longer test crosses it. */
static const Tick FIRST_TICK = UINT32_MAX - 500;

Rig *rig_create(uint64_t seed, const MatchRules *rules, const TileMap *map, const Tuning *tuning) {
    Rig *rig = calloc(1, sizeof *rig);
    if (!rig) abort();
    rig->match = match_create(seed, FIRST_TICK);
    rig->bots = bots_create(~seed);
    if (!rig->match || !rig->bots) abort();
    if (!match_begin(rig->match, mode_rules(rules->mode), rules, map, tuning) ||
        !bots_begin(rig->bots, rig->match))
        abort();
    rig->first_stage.map = *map;
    rig->tuning = *tuning;
    rig->rotation = &rig->first_stage;
    rig->rotation_size = 1;
    rig->world = match_world(rig->match);
    rig->board = match_scoreboard(rig->match);
    rig->status = &rig->board->status;
    return rig;
}

void rig_destroy(Rig *rig) {
    bots_destroy(rig->bots);
    match_destroy(rig->match);
    stage_free(&rig->twisted_stage);
    free(rig);
}

void rig_add_bots(Rig *rig, const BotLevel *levels, int32_t count) {
    int32_t people = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) people += rig->board->players[slot].present;
    bots_fill(rig->bots, rig->match, people + count, BOT_NORMAL);
    for (int32_t slot = 0, added = 0; slot < MATCH_SLOTS && added < count; slot++)
        if (rig->board->players[slot].is_bot) bots_set_level(rig->bots, slot, levels[added++]);
}

static void change_stage(Rig *rig) {
    Stage stage;
    Tuning tuning = rig->tuning;
    if (!stage_copy(&stage, &rig->rotation[rig->stages_played++ % rig->rotation_size], &(Error){0}))
        abort();
    Twist twist = match_twist(rig->match, &stage.map, &tuning);
    match_change_stage(rig->match, &stage.map, &tuning, twist);
    if (!bots_begin(rig->bots, rig->match)) abort();
    stage_free(&rig->twisted_stage);
    rig->twisted_stage = stage;
}

void rig_step_match(Rig *rig) {
    match_step(rig->match, rig->delayed[rig->ticks % BOT_LEAD_TICKS], &rig->events);
    if (match_wants_stage(rig->match)) change_stage(rig);
}

void rig_think(Rig *rig) {
    bots_think(rig->bots, rig->match, rig->delayed[rig->ticks++ % BOT_LEAD_TICKS]);
    for (int32_t i = 0; i < rig->events.ring_out_count; i++) {
        const RingOut *ring_out = &rig->events.ring_outs[i];
        if (ring_out->body >= MATCH_SLOTS) continue;
        rig->ring_outs++;
        rig->unaided_falls += ring_out->by_slot == NO_SLOT;
        rig->last_ring_out = *ring_out;
    }
}

void rig_step(Rig *rig) {
    Input *inputs = rig->delayed[rig->ticks % BOT_LEAD_TICKS];
    for (int32_t slot = 0, end = match_slot_end(rig->match); slot < end; slot++)
        if (!rig->board->players[slot].is_bot) inputs[slot] = rig->held[slot];
    rig_step_match(rig);
    rig_think(rig);
}

void rig_run(Rig *rig, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) rig_step(rig);
}

bool rig_run_to(Rig *rig, Phase phase) {
    int32_t limit = 60 * 60 * rig->world->tuning.tick_rate;
    for (int32_t i = 0; i < limit && rig->status->phase != phase; i++) rig_step(rig);
    return rig->status->phase == phase;
}
