#include "host/lobby.h"

static Match *match_of(const Lobby *lobby) {
    return lobby->seating->live->match;
}

Couch *lobby_owner(const Lobby *lobby) {
    FOR_EACH_COUCH (couch, lobby->seating)
        if (couch->is_owner) return couch;
    return NULL;
}

void lobby_hand_over(Lobby *lobby, Couch *heir) {
    Seating *seating = lobby->seating;
    Couch *owner = lobby_owner(lobby);
    if (owner == heir) return;
    heir->is_owner = true;
    if (owner) {
        owner->is_owner = false;
        room_setup_send(lobby->setup, owner, false);
    }
    room_setup_send(lobby->setup, heir, false);
    int32_t slot = couch_first_slot(heir);
    if (seating->arrivals > 1) seating_announce(seating, slot, "now owns the room.");
    seating_report(seating, (HostEvent){.kind = HOST_NEW_OWNER, .slot = slot});
}

/* One who is connected goes before one who is away, and then the longest present goes first. */
static bool inherits_before(const Couch *couch, const Couch *other) {
    if (!couch->connection != !other->connection) return couch->connection != NULL;
    return couch->arrival < other->arrival;
}

static void find_an_owner(Lobby *lobby) {
    if (!lobby->seating->config->has_lobby || lobby_owner(lobby)) return;
    Couch *heir = NULL;
    FOR_EACH_COUCH (couch, lobby->seating)
        if (lobby_is_known_to(couch) && (!heir || inherits_before(couch, heir))) heir = couch;
    if (heir) lobby_hand_over(lobby, heir);
}

void lobby_welcome(Lobby *lobby, const Couch *couch) {
    room_setup_describe(lobby->setup, couch);
    find_an_owner(lobby);
}

void lobby_note_activity(Lobby *lobby, const Couch *couch) {
    if (!match_scoreboard(match_of(lobby))->status.in_lobby) return;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        match_restart_idle_clock(match_of(lobby), couch->slots[seat]);
}

static void mark_the_owner(Lobby *lobby) {
    FOR_EACH_COUCH (couch, lobby->seating) {
        int32_t marked = couch->is_owner ? couch_first_slot(couch) : NO_SLOT;
        for (int seat = 0; seat < MAX_SEATS; seat++)
            match_set_owner(match_of(lobby), couch->slots[seat], couch->slots[seat] == marked);
    }
}

static bool would_play(const PlayerCard *card) {
    return card->present && !card->has_left && !card->away && card->role != ROLE_SPECTATOR;
}

bool lobby_has_enough_players(const Lobby *lobby) {
    int32_t count = 0;
    for (int32_t slot = 0, end = match_slot_end(match_of(lobby)); slot < end; slot++)
        count += would_play(live_match_card(lobby->seating->live, slot));
    return count >= 2;
}

/* Bots, spectators, those who are away and clients of protocol 1 are not waited for. Somebody must
 * still ask for the match, unless there is nobody who could. */
static bool all_are_ready(const Lobby *lobby) {
    bool is_asked_for = lobby_owner(lobby) == NULL;
    for (int32_t slot = 0, end = match_slot_end(match_of(lobby)); slot < end; slot++) {
        const Couch *couch = lobby->seating->couch_of[slot];
        const PlayerCard *card = live_match_card(lobby->seating->live, slot);
        if (!couch || !lobby_is_known_to(couch) || !would_play(card)) continue;
        if (!card->ready) return false;
        is_asked_for = true;
    }
    return is_asked_for;
}

void lobby_clear_ready(Lobby *lobby) {
    for (int32_t slot = 0, end = match_slot_end(match_of(lobby)); slot < end; slot++)
        match_set_ready(match_of(lobby), slot, false);
}

void lobby_start(Lobby *lobby) {
    match_set_in_lobby(match_of(lobby), false);
    lobby_clear_ready(lobby);
}

void lobby_step(Lobby *lobby) {
    if (!lobby->seating->config->has_lobby) return;
    find_an_owner(lobby);
    mark_the_owner(lobby);
    const MatchStatus *status = &match_scoreboard(match_of(lobby))->status;
    if (status->phase != PHASE_WARMUP) return;
    if (!lobby_has_enough_players(lobby))
        match_set_in_lobby(match_of(lobby), true);
    else if (status->in_lobby && all_are_ready(lobby))
        lobby_start(lobby);
}

void lobby_count_win(Lobby *lobby) {
    if (!lobby->seating->config->has_lobby) return;
    const Scoreboard *board = match_scoreboard(match_of(lobby));
    Side winner = board->status.winner;
    for (int32_t slot = 0, end = match_slot_end(match_of(lobby)); slot < end; slot++) {
        const PlayerCard *card = &board->players[slot];
        bool has_won = winner.team != TEAM_NONE ? card->team == winner.team : slot == winner.slot;
        if (has_won) match_set_wins(match_of(lobby), slot, card->wins + 1);
    }
}
