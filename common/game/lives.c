#include "game/lives.h"

enum { RESPAWN_MS = 1500, FREE_RESPAWN_MS = 500, SLIME_RESPAWN_MS = 4000, SHIELD_MS = 1500 };

static int32_t ticks_of_ms(const Lives *lives, int32_t ms) {
    return ms * lives->world->tuning.tick_rate / 1000;
}

static bool in_play(const Lives *lives) {
    return lives->roster->board.status.phase == PHASE_PLAY;
}

static void place(Lives *lives, int32_t index, Spot spot) {
    World *world = lives->world;
    Body body = world_body_at_tile(world, spot.column, spot.row);
    body.life = (uint8_t)(world->bodies[index].life + 1);
    body.is_slime = index >= MATCH_SLOTS;
    if (in_play(lives) && !body.is_slime)
        body.shield_ticks = (uint16_t)ticks_of_ms(lives, SHIELD_MS);
    world->bodies[index] = body;
    lives->credits[index] = NO_CREDIT;
    lives->report->bodies[index] = (BodyReport){.moved_by = NO_BODY};
}

static void remove_body(Lives *lives, int32_t body) {
    lives->world->bodies[body] = (Body){.life = lives->world->bodies[body].life};
    lives->credits[body] = NO_CREDIT;
}

static bool wants_body(const PlayerCard *card) {
    return card->present && card->role == ROLE_PLAYING && !card->away;
}

/* Appends a team's players in a random order, so that no slot has a better start. */
static int32_t append_shuffled(Lives *lives, Team team, int32_t *slots, int32_t count) {
    int32_t first = count;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &lives->roster->board.players[slot];
        if (!wants_body(card) || card->team != team) continue;
        int32_t at = rng_between(lives->rng, first, count);
        slots[count++] = slots[at];
        slots[at] = slot;
    }
    return count;
}

/* Blue leans the other way than red, so that teams of an odd size mirror each other too. */
static void deal(Lives *lives, Team pool, const int32_t *slots, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        place(lives, slots[i],
              spawns_deal(&lives->spawns.pools[pool], i, count, pool == TEAM_BLUE));
}

void lives_line_up(Lives *lives) {
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        remove_body(lives, body);
        lives->respawn_ticks[body] = 0;
    }
    int32_t slots[MATCH_SLOTS] = {0};
    int32_t reds = append_shuffled(lives, TEAM_RED, slots, 0);
    int32_t count = append_shuffled(lives, TEAM_BLUE, slots, reds);
    if (lives->roster->board.status.teams && lives->spawns.has_team_marks) {
        deal(lives, TEAM_RED, slots, reds);
        deal(lives, TEAM_BLUE, slots + reds, count - reds);
    } else {
        deal(lives, TEAM_NONE, slots, append_shuffled(lives, TEAM_NONE, slots, count));
    }
    for (int32_t i = 0; i < lives->spawns.slimes.count; i++)
        place(lives, MATCH_SLOTS + i, lives->spawns.slimes.spots[i]);
}

static int32_t respawn_delay_ms(const Lives *lives, int32_t body) {
    if (body >= MATCH_SLOTS) return SLIME_RESPAWN_MS;
    if (lives->roster->board.status.phase == PHASE_COUNTDOWN) return 0;
    return in_play(lives) ? RESPAWN_MS : FREE_RESPAWN_MS;
}

void lives_take_off(Lives *lives, int32_t body) {
    remove_body(lives, body);
    lives->respawn_ticks[body] = ticks_of_ms(lives, respawn_delay_ms(lives, body));
}

static void list_present(const World *world, int32_t first, int32_t count, BodyList *list) {
    for (int32_t i = first; i < first + count; i++)
        if (world->bodies[i].present) list->bodies[list->count++] = (int16_t)i;
}

void lives_list(const Lives *lives, BodyList *list) {
    list->count = 0;
    list_present(lives->world, 0, lives->roster->slot_end, list);
    list_present(lives->world, MATCH_SLOTS, lives->spawns.slimes.count, list);
}

static bool is_due(Lives *lives, int32_t body) {
    if (lives->world->bodies[body].present) return false;
    if (lives->respawn_ticks[body] == 0) return true;
    lives->respawn_ticks[body]--;
    return false;
}

bool lives_count_wait(Lives *lives, int32_t slot) {
    return is_due(lives, slot) && wants_body(&lives->roster->board.players[slot]);
}

void lives_respawn(Lives *lives, int32_t slot) {
    const SpawnPool *pool = &lives->spawns.pools[lives->roster->board.players[slot].team];
    place(lives, slot, spawns_least_crowded(pool, lives->world, lives->rng));
}

void lives_respawn_slimes(Lives *lives) {
    /* On a crumbling stage, a slime's spot may have no floor left. */
    if (lives->roster->board.status.doomed_columns > 0) return;
    for (int32_t i = 0; i < lives->spawns.slimes.count; i++)
        if (is_due(lives, MATCH_SLOTS + i))
            place(lives, MATCH_SLOTS + i, lives->spawns.slimes.spots[i]);
}
