/* duel.c: one against one. The winner stays, and the rest queue. */
#include "game/match_state.h"
#include "game/terrain.h"

enum { DUELLISTS = 2 };

/* Lower goes first: whoever is connected, then the champion, then people, each in turn. */
static uint64_t precedence(const Match *match, int32_t slot) {
    const PlayerCard *card = &match->board.players[slot];
    const Entrant *entrant = &match->entrants[slot];
    uint64_t rank =
        (card->away ? 4U : 0U) + (entrant->champion ? 0U : 2U) + (card->is_bot ? 1U : 0U);
    return rank << 60 | entrant->ticket;
}

/* Fills `queue` with the contenders who are not duelling, in order. */
static int32_t sort_queue(const Match *match, int32_t queue[MATCH_SLOTS]) {
    int32_t length = 0;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        if (!is_contender(&match->board.players[slot]) || match->entrants[slot].duelling) continue;
        int32_t at = length++;
        for (; at > 0 && precedence(match, queue[at - 1]) > precedence(match, slot); at--)
            queue[at] = queue[at - 1];
        queue[at] = slot;
    }
    return length;
}

/* The pair is open to change until the warm-up ends. */
static void on_change(Match *match) {
    bool choosing = match->board.status.phase == PHASE_WARMUP;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        match->board.players[slot].queue_place = 0;
        if (choosing) match->entrants[slot].duelling = false;
    }
    int32_t queue[MATCH_SLOTS];
    int32_t length = sort_queue(match, queue);
    int32_t chosen = choosing ? DUELLISTS : 0;
    for (int32_t i = 0; i < length; i++) {
        if (i < chosen)
            match->entrants[queue[i]].duelling = true;
        else
            match->board.players[queue[i]].queue_place = i - chosen + 1;
    }
}

static bool admits(const Match *match, int32_t slot) {
    return match->entrants[slot].duelling;
}

static bool judge(Match *match, Side *winner) {
    const World *world = &match->world;
    int32_t standing = 0;
    Fixed nearest = INT32_MAX;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        if (!world->bodies[slot].present) continue;
        standing++;
        Fixed distance = int_abs(centre_of(world, &world->bodies[slot]) - middle_of_stage(world));
        if (distance <= nearest) winner->slot = distance < nearest ? slot : NO_SLOT;
        nearest = int_min(nearest, distance);
    }
    return standing < DUELLISTS || match->board.status.ticks_left == 0;
}

static void on_result(Match *match) {
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        Entrant *entrant = &match->entrants[slot];
        entrant->champion = slot == match->board.status.winner.slot;
        if (entrant->duelling && !entrant->champion) entrant->ticket = ++match->last_ticket;
    }
}

const ModeRules DUEL_RULES = {
    .has_rounds = true,
    .time_limit_s = 45,
    .score_limit = 2,
    .judge = judge,
    .admits = admits,
    .on_change = on_change,
    .on_result = on_result,
};
