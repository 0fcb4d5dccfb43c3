#include "game/credit.h"

static bool is_opponent(const Scoreboard *board, int32_t slot, int32_t body) {
    if (slot == NO_SLOT || slot >= MATCH_SLOTS || slot == body) return false;
    if (body >= MATCH_SLOTS) return true;
    Team team = board->players[slot].team;
    return team == TEAM_NONE || team != board->players[body].team;
}

/* The player who answers for a push. A staggering body cannot steer, so a push by one is credited
 * to whoever sent it flying. */
static int32_t true_mover(const Credit *credits, const World *world, const Scoreboard *board,
                          int32_t mover, int32_t moved) {
    if (mover == NO_BODY) return NO_SLOT;
    int32_t sender = credits[mover].by_slot;
    if (world->bodies[mover].action == ACTION_STAGGER && is_opponent(board, sender, moved))
        return sender;
    return mover < MATCH_SLOTS ? mover : NO_SLOT;
}

void credit_update(Credit credits[WORLD_MAX_BODIES], const World *world, const StepReport *report,
                   const Scoreboard *board, const BodyList *list) {
    /* All movers are found before any credit changes, so that slot order does not matter. */
    int32_t movers[WORLD_MAX_BODIES];
    for (int32_t at = 0; at < list->count; at++) {
        int32_t i = list->bodies[at];
        movers[at] = true_mover(credits, world, board, report->bodies[i].moved_by, i);
    }
    int32_t lapse_ticks = CREDIT_LAPSE_S * world->tuning.tick_rate;
    for (int32_t at = 0; at < list->count; at++) {
        int32_t i = list->bodies[at];
        Credit *credit = &credits[i];
        if (is_opponent(board, movers[at], i)) {
            *credit = (Credit){.pushed = true, .by_slot = movers[at]};
        } else if (movers[at] != NO_SLOT) {
            if (credit->by_slot == NO_SLOT) *credit = (Credit){.pushed = true, .by_slot = NO_SLOT};
        } else if (credit->pushed && world->bodies[i].grounded && !report->bodies[i].touching) {
            if (++credit->calm_ticks >= lapse_ticks) *credit = NO_CREDIT;
        }
    }
}

void credit_forget(Credit credits[WORLD_MAX_BODIES], int32_t slot) {
    for (int32_t i = 0; i < WORLD_MAX_BODIES; i++)
        if (credits[i].by_slot == slot) credits[i].by_slot = NO_SLOT;
}
