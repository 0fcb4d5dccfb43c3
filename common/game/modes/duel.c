/* duel.c: one against one. The winner stays, and the rest queue. */
#include "game/survival.h"

enum { DUELLISTS = 2 };

/* Players are remembered by ticket, with 0 for nobody. Whoever leaves or spectates gives up the
 * ticket, and so a place here, even while another mode is being played. */
typedef struct {
    uint64_t pair[DUELLISTS];
    uint64_t champion; /* the winner of the last duel */
} DuelState;

static bool is_duelling(const ModeContext *context, int32_t slot) {
    const DuelState *duel = context->state;
    uint64_t ticket = context->roster->entrants[slot].ticket;
    return ticket != 0 && (ticket == duel->pair[0] || ticket == duel->pair[1]);
}

/* The lowest goes first. Connected players go before those who are away; among either, the champion
 * goes first, and people go before bots. The order of arrival settles the rest. */
static uint64_t precedence(const ModeContext *context, int32_t slot) {
    const DuelState *duel = context->state;
    const PlayerCard *card = &context->roster->board.players[slot];
    uint64_t ticket = context->roster->entrants[slot].ticket;
    uint64_t rank =
        (card->away ? 4U : 0U) + (ticket == duel->champion ? 0U : 2U) + (card->is_bot ? 1U : 0U);
    return rank << 60 | ticket;
}

/* Fills `queue` with the contenders who are not duelling, in order. */
static int32_t sort_queue(const ModeContext *context, int32_t queue[MATCH_SLOTS]) {
    int32_t length = 0;
    for (int32_t slot = 0; slot < context->roster->slot_end; slot++) {
        if (!is_contender(&context->roster->board.players[slot]) || is_duelling(context, slot))
            continue;
        int32_t at = length++;
        for (; at > 0 && precedence(context, queue[at - 1]) > precedence(context, slot); at--)
            queue[at] = queue[at - 1];
        queue[at] = slot;
    }
    return length;
}

/* The pair is open to change until the warm-up ends. */
static void on_change(const ModeContext *context) {
    DuelState *duel = context->state;
    Roster *roster = context->roster;
    bool choosing = context->status->phase == PHASE_WARMUP;
    if (choosing) duel->pair[0] = duel->pair[1] = 0;
    for (int32_t slot = 0; slot < roster->slot_end; slot++)
        roster->board.players[slot].queue_place = 0;
    int32_t queue[MATCH_SLOTS];
    int32_t length = sort_queue(context, queue);
    int32_t chosen = choosing ? DUELLISTS : 0;
    for (int32_t i = 0; i < length; i++) {
        if (i < chosen)
            duel->pair[i] = roster->entrants[queue[i]].ticket;
        else
            roster->board.players[queue[i]].queue_place = i - chosen + 1;
    }
}

static bool judge(const ModeContext *context, Side *winner) {
    int32_t standing = 0;
    for (int32_t slot = 0; slot < context->roster->slot_end; slot++)
        standing += context->world->bodies[slot].present;
    *winner = survival_nearest_to_middle(context);
    return standing < DUELLISTS || context->status->ticks_left == 0;
}

/* A loser's new ticket is for the back of the queue, but the pair stands until the next warm-up. */
static void on_result(const ModeContext *context) {
    DuelState *duel = context->state;
    Roster *roster = context->roster;
    int32_t winner = context->status->winner.slot;
    duel->champion = winner == NO_SLOT ? 0 : roster->entrants[winner].ticket;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        if (slot == winner || !is_duelling(context, slot)) continue;
        int32_t side = roster->entrants[slot].ticket == duel->pair[0] ? 0 : 1;
        roster_issue_ticket(roster, slot);
        duel->pair[side] = roster->entrants[slot].ticket;
    }
}

const ModeRules DUEL_RULES = {
    .title = "Duel",
    .goal = "One against one, and the winner stays",
    .final_hint = "At time over, nearest the middle wins",
    .time_limit_s = 45,
    .score_limit = 2,
    .has_rounds = true,
    .round_points = 1,
    .has_queue = true,
    .middle_wins = true,
    .state_size = sizeof(DuelState),
    .judge = judge,
    .on_change = on_change,
    .on_result = on_result,
    .admits = is_duelling,
};
