#include "game/match_state.h"

enum { RESPAWN_MS = 1500, FREE_RESPAWN_MS = 500, SLIME_RESPAWN_MS = 4000, SHIELD_MS = 1500 };

static int32_t ticks_of_ms(const Match *match, int32_t ms) {
    return match_ticks(match, ms) / 1000;
}

static bool in_play(const Match *match) {
    return match->board.status.phase == PHASE_PLAY;
}

static void place(Match *match, int32_t index, Spot spot) {
    World *world = &match->world;
    Body body = world_body_at_tile(world, spot.column, spot.row);
    body.life = (uint8_t)(world->bodies[index].life + 1);
    body.is_slime = index >= MATCH_SLOTS;
    if (in_play(match) && !body.is_slime)
        body.shield_ticks = (uint16_t)ticks_of_ms(match, SHIELD_MS);
    world->bodies[index] = body;
    match->credits[index] = NO_CREDIT;
    match->report.bodies[index] = (BodyReport){.moved_by = NO_BODY};
}

void lives_remove(Match *match, int32_t body) {
    match->world.bodies[body] = (Body){.life = match->world.bodies[body].life};
    match->credits[body] = NO_CREDIT;
}

static bool wants_body(const PlayerCard *card) {
    return card->present && card->role == ROLE_PLAYING && !card->away;
}

/* Appends a team's players in a random order, so that no slot has a better start. */
static int32_t append_shuffled(Match *match, Team team, int32_t *slots, int32_t count) {
    int32_t first = count;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (!wants_body(card) || card->team != team) continue;
        int32_t at = rng_between(&match->rng, first, count);
        slots[count++] = slots[at];
        slots[at] = slot;
    }
    return count;
}

static void deal(Match *match, Team pool, const int32_t *slots, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        place(match, slots[i], spawns_deal(&match->spawns.pools[pool], i, count));
}

void lives_line_up(Match *match) {
    match->world.map.crumbled_columns = 0;
    match->board.status.doomed_columns = 0;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        lives_remove(match, body);
        match->respawn_ticks[body] = 0;
    }
    int32_t slots[MATCH_SLOTS] = {0};
    int32_t reds = append_shuffled(match, TEAM_RED, slots, 0);
    int32_t count = append_shuffled(match, TEAM_BLUE, slots, reds);
    if (match->board.status.teams && match->spawns.has_team_marks) {
        deal(match, TEAM_RED, slots, reds);
        deal(match, TEAM_BLUE, slots + reds, count - reds);
    } else {
        deal(match, TEAM_NONE, slots, append_shuffled(match, TEAM_NONE, slots, count));
    }
    for (int32_t i = 0; i < match->spawns.slimes.count; i++)
        place(match, MATCH_SLOTS + i, match->spawns.slimes.spots[i]);
}

static void score_ring_out(Match *match, int32_t slot) {
    Credit credit = match->credits[slot];
    PlayerCard *card = &match->board.players[slot];
    card->falls++;
    if (credit.by_slot != NO_SLOT) match->board.players[credit.by_slot].ring_outs++;
    if (match->mode->on_ring_out) match->mode->on_ring_out(match, slot, credit);
}

static int32_t respawn_delay_ms(const Match *match, int32_t body) {
    if (body >= MATCH_SLOTS) return SLIME_RESPAWN_MS;
    if (match->board.status.phase == PHASE_COUNTDOWN) return 0;
    return in_play(match) ? RESPAWN_MS : FREE_RESPAWN_MS;
}

static void take_off(Match *match, int32_t body) {
    lives_remove(match, body);
    match->respawn_ticks[body] = ticks_of_ms(match, respawn_delay_ms(match, body));
}

void lives_withdraw(Match *match, int32_t slot) {
    if (!match->world.bodies[slot].present) return;
    bool flees = !match->board.players[slot].is_bot && match->credits[slot].by_slot != NO_SLOT;
    if (in_play(match) && flees) score_ring_out(match, slot);
    take_off(match, slot);
}

static void list_present(const World *world, int32_t first, int32_t count, BodyList *list) {
    for (int32_t i = first; i < first + count; i++)
        if (world->bodies[i].present) list->bodies[list->count++] = (int16_t)i;
}

void lives_list(const Match *match, BodyList *list) {
    list->count = 0;
    list_present(&match->world, 0, match->slot_end, list);
    list_present(&match->world, MATCH_SLOTS, match->spawns.slimes.count, list);
}

void lives_ring_out(Match *match, const BodyList *list, MatchEvents *events) {
    for (int32_t at = 0; at < list->count; at++) {
        int32_t index = list->bodies[at];
        const Body *body = &match->world.bodies[index];
        if (!body->rung_out && !match->report.bodies[index].off_stage) continue;
        bool is_player = index < MATCH_SLOTS;
        events->ring_outs[events->ring_out_count++] = (RingOut){
            .tick = match->world.tick,
            .body = index,
            .by_slot = is_player ? match->credits[index].by_slot : NO_SLOT,
            .x = body->x,
            .y = body->y,
        };
        if (is_player && in_play(match)) score_ring_out(match, index);
        if (is_player) match->board.players[index].role = flow_role_on_arrival(match, index);
        take_off(match, index);
    }
}

static bool is_due(Match *match, int32_t body) {
    if (match->world.bodies[body].present) return false;
    if (match->respawn_ticks[body] == 0) return true;
    match->respawn_ticks[body]--;
    return false;
}

void lives_respawn(Match *match) {
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (!is_due(match, slot) || !wants_body(card)) continue;
        teams_balance_on_respawn(match, slot);
        const SpawnPool *pool = &match->spawns.pools[card->team];
        place(match, slot, spawns_least_crowded(pool, &match->world, &match->rng));
    }
    if (match->board.status.doomed_columns > 0) return;
    for (int32_t i = 0; i < match->spawns.slimes.count; i++)
        if (is_due(match, MATCH_SLOTS + i))
            place(match, MATCH_SLOTS + i, match->spawns.slimes.spots[i]);
}
