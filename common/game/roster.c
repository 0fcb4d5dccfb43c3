#include "game/match_state.h"

#include <stdio.h>

/* NULL unless somebody has that slot. */
static PlayerCard *card_at(Match *match, int32_t slot) {
    bool taken = slot >= 0 && slot < MATCH_SLOTS && match->board.players[slot].present;
    return taken ? &match->board.players[slot] : NULL;
}

int32_t roster_contenders(const Match *match, bool count_away) {
    int32_t count = 0;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        count += is_contender(card) && (count_away || !card->away);
    }
    return count;
}

static bool has_room(const Match *match, bool as_spectator) {
    if (!as_spectator) return roster_contenders(match, true) < MATCH_MAX_PLAYERS;
    int32_t spectators = 0;
    for (int32_t slot = 0; slot < match->slot_end; slot++)
        spectators += match->board.players[slot].role == ROLE_SPECTATOR;
    return spectators < MATCH_MAX_SPECTATORS;
}

void roster_changed(Match *match) {
    teams_balance(match);
    if (match->mode->on_change) match->mode->on_change(match);
}

static void take_seat(Match *match, int32_t slot, bool as_spectator) {
    match->entrants[slot] = (Entrant){.ticket = ++match->last_ticket};
    match->board.players[slot].role =
        as_spectator ? ROLE_SPECTATOR : flow_role_on_arrival(match, slot);
    teams_assign(match, slot);
    roster_changed(match);
}

int32_t match_join(Match *match, const char *name, bool is_bot, bool as_spectator) {
    int32_t slot = 0;
    while (card_at(match, slot)) slot++;
    if (slot == MATCH_SLOTS || !has_room(match, as_spectator)) return NO_SLOT;
    PlayerCard *card = &match->board.players[slot];
    *card = (PlayerCard){.present = true, .is_bot = is_bot, .vote = NO_VOTE};
    snprintf(card->name, sizeof card->name, "%s", name);
    match->respawn_ticks[slot] = 0;
    match->slot_end = int_max(match->slot_end, slot + 1);
    take_seat(match, slot, as_spectator);
    return slot;
}

void match_leave(Match *match, int32_t slot) {
    PlayerCard *card = card_at(match, slot);
    if (!card) return;
    lives_withdraw(match, slot);
    credit_forget(match->credits, slot);
    *card = (PlayerCard){0};
    match->entrants[slot] = (Entrant){0};
    while (match->slot_end > 0 && !card_at(match, match->slot_end - 1)) match->slot_end--;
    MatchStatus *status = &match->board.status;
    if (status->winner.slot == slot) status->winner = NOBODY;
    if (status->hill_holder.slot == slot) status->hill_holder = NOBODY;
    roster_changed(match);
}

void match_set_away(Match *match, int32_t slot, bool away) {
    PlayerCard *card = card_at(match, slot);
    if (!card || card->away == away) return;
    card->away = away;
    match->entrants[slot].idle_ticks = 0;
    if (!away && card->role == ROLE_WAITING) card->role = flow_role_on_arrival(match, slot);
    roster_changed(match);
}

void match_set_spectating(Match *match, int32_t slot, bool spectating) {
    const PlayerCard *card = card_at(match, slot);
    if (!card || spectating == (card->role == ROLE_SPECTATOR)) return;
    if (!spectating && !has_room(match, false)) return;
    lives_withdraw(match, slot);
    credit_forget(match->credits, slot);
    take_seat(match, slot, spectating);
}

void roster_watch_idlers(Match *match, const Input inputs[MATCH_SLOTS]) {
    int32_t limit = match_ticks(match, match->rules.idle_s);
    if (limit == 0) return;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (!card->present || card->is_bot || card->away) continue;
        Entrant *entrant = &match->entrants[slot];
        if (!input_equal(inputs[slot], (Input){0}))
            entrant->idle_ticks = 0;
        else if (card->role == ROLE_PLAYING && ++entrant->idle_ticks >= limit)
            match_set_spectating(match, slot, true);
    }
}

void match_set_ballot(Match *match, const char *const *names, int32_t count) {
    MatchStatus *status = &match->board.status;
    status->ballot_size = int_clamp(count, 0, BALLOT_MAX_CHOICES);
    for (int32_t i = 0; i < BALLOT_MAX_CHOICES; i++) {
        char *choice = status->ballot[i];
        for (int32_t at = 0; at < BALLOT_NAME_SIZE; at++) choice[at] = '\0';
        if (i < status->ballot_size) snprintf(choice, BALLOT_NAME_SIZE, "%s", names[i]);
    }
    for (int32_t slot = 0; slot < match->slot_end; slot++) match_vote(match, slot, NO_VOTE);
}

void match_vote(Match *match, int32_t slot, int32_t choice) {
    PlayerCard *card = card_at(match, slot);
    if (card && choice >= NO_VOTE && choice < match->board.status.ballot_size) card->vote = choice;
}

int32_t match_elected(const Match *match) {
    int32_t votes[BALLOT_MAX_CHOICES] = {0};
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (card->present && card->vote != NO_VOTE) votes[card->vote]++;
    }
    int32_t elected = 0;
    for (int32_t choice = 1; choice < BALLOT_MAX_CHOICES; choice++)
        if (votes[choice] > votes[elected]) elected = choice;
    return elected;
}
