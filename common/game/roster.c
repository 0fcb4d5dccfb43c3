#include "game/roster.h"

#include <stdio.h>

PlayerCard *roster_card(Roster *roster, int32_t slot) {
    if (slot < 0 || slot >= MATCH_SLOTS) return NULL;
    PlayerCard *card = &roster->board.players[slot];
    return card->present && !card->has_left ? card : NULL;
}

int32_t roster_contenders(const Roster *roster, bool count_away) {
    int32_t count = 0;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        count += is_contender(card) && (count_away || !card->away);
    }
    return count;
}

bool roster_has_room(const Roster *roster, bool as_spectator) {
    if (!as_spectator) return roster_contenders(roster, true) < MATCH_MAX_PLAYERS;
    int32_t spectators = 0;
    for (int32_t slot = 0; slot < roster->slot_end; slot++)
        spectators += roster->board.players[slot].role == ROLE_SPECTATOR;
    return spectators < MATCH_MAX_SPECTATORS;
}

int32_t roster_add(Roster *roster, const char *name, bool is_bot, bool as_spectator) {
    int32_t slot = 0;
    while (slot < MATCH_SLOTS && roster->board.players[slot].present) slot++;
    if (slot == MATCH_SLOTS || !roster_has_room(roster, as_spectator)) return NO_SLOT;
    PlayerCard *card = &roster->board.players[slot];
    *card = (PlayerCard){.present = true, .is_bot = is_bot, .vote = NO_VOTE};
    snprintf(card->name, sizeof card->name, "%s", name);
    roster->slot_end = int_max(roster->slot_end, slot + 1);
    return slot;
}

static void free_slot(Roster *roster, int32_t slot) {
    roster->board.players[slot] = (PlayerCard){0};
    while (roster->slot_end > 0 && !roster->board.players[roster->slot_end - 1].present)
        roster->slot_end--;
}

void roster_remove(Roster *roster, int32_t slot) {
    MatchStatus *status = &roster->board.status;
    PlayerCard *card = &roster->board.players[slot];
    roster->entrants[slot] = (Entrant){0};
    if (status->hill_holder.slot == slot) status->hill_holder = NOBODY;
    if (status->winner.slot != slot) {
        free_slot(roster, slot);
        return;
    }
    card->has_left = card->away = true;
    card->vote = NO_VOTE;
}

void roster_sweep(Roster *roster) {
    for (int32_t slot = 0; slot < roster->slot_end; slot++)
        if (roster->board.players[slot].has_left) free_slot(roster, slot);
}

void roster_issue_ticket(Roster *roster, int32_t slot) {
    roster->entrants[slot].ticket = ++roster->last_ticket;
}

bool roster_count_idling(Roster *roster, int32_t slot, Input input, int32_t limit_ticks) {
    const PlayerCard *card = &roster->board.players[slot];
    if (!card->present || card->is_bot || card->away) return false;
    Entrant *entrant = &roster->entrants[slot];
    if (entrant->loading) return false;
    if (input_equal(input, (Input){0}))
        return card->role == ROLE_PLAYING && ++entrant->idle_ticks >= limit_ticks;
    entrant->idle_ticks = 0;
    return false;
}
