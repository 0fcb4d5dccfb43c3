#include "host/seating.h"

#include "host/connection.h"
#include "net/secret.h"

#include <string.h>

Headcount seating_headcount(const Host *host) {
    Headcount count = {0};
    const PlayerCard *cards = match_scoreboard(host->match)->players;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        if (!cards[slot].present) continue;
        if (cards[slot].is_bot)
            count.bots++;
        else if (cards[slot].role == ROLE_SPECTATOR)
            count.spectators++;
        else
            count.players++;
    }
    return count;
}

bool seating_has_room(const Host *host, int32_t seats, bool as_spectators) {
    Headcount count = seating_headcount(host);
    /* Any player may turn spectator, so the two limits hold together as well. */
    int32_t most = int_min(host->config.max_players + host->config.max_spectators, MATCH_SLOTS);
    if (count.players + count.spectators + seats > most) return false;
    return as_spectators ? count.spectators + seats <= host->config.max_spectators
                         : count.players + seats <= host->config.max_players;
}

/* Bots give way to people, also to spectators when the slots run out. */
static void fill_leaving_free(Host *host, int32_t for_players, int32_t for_spectators) {
    int32_t slots = MATCH_SLOTS - seating_headcount(host).spectators - for_spectators;
    int32_t room = int_min(slots, MATCH_MAX_PLAYERS) - for_players;
    int32_t total = int_min(int_min(host->config.bots, host->config.max_players), room);
    bots_fill(host->bots, host->match, total, host->config.bot_level);
}

void seating_fill_with_bots(Host *host) {
    fill_leaving_free(host, 0, 0);
}

bool seating_set_spectating(Host *host, int32_t slot, bool spectating) {
    if (spectating == (host_card(host, slot)->role == ROLE_SPECTATOR)) return true;
    if (!spectating && seating_headcount(host).players >= host->config.max_players) return false;
    if (!spectating) fill_leaving_free(host, 1, -1);
    match_set_spectating(host->match, slot, spectating);
    seating_fill_with_bots(host);
    return true;
}

Couch *seating_with_token(Host *host, const uint8_t token[TOKEN_SIZE]) {
    for (Couch *couch = host->couches; couch < host->couches + MATCH_SLOTS; couch++)
        if (couch->in_use && secret_equal(couch->token, token, TOKEN_SIZE)) return couch;
    return NULL;
}

Couch *seating_create(Host *host, const uint8_t token[TOKEN_SIZE]) {
    Couch *couch = host->couches;
    while (couch->in_use) couch++; /* each couch holds a slot, and one is free */
    *couch = (Couch){.in_use = true};
    memcpy(couch->token, token, TOKEN_SIZE);
    for (int seat = 0; seat < MAX_SEATS; seat++) couch->slots[seat] = NO_SLOT;
    host->couch_count++;
    return couch;
}

void seating_tell_seat(Host *host, const Couch *couch, int32_t seat) {
    if (!couch->connection) return;
    Message message = {.type = MESSAGE_SEAT, .seat = seat, .slot = couch->slots[seat]};
    connection_send(host, couch->connection, &message);
}

void seating_attach(Host *host, Couch *couch, Connection *connection) {
    if (couch->connection)
        connection_say_goodbye(host, couch->connection, GOODBYE_REPLACED,
                               "You have joined again from another address.");
    couch->connection = connection;
    couch->address = connection->address;
    connection->couch = couch;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (couch->slots[seat] == NO_SLOT) continue;
        match_set_away(host->match, couch->slots[seat], false);
        host_report(host, (HostEvent){.kind = HOST_RESUMED, .slot = couch->slots[seat]});
    }
}

bool seating_add_seat(Host *host, Couch *couch, int32_t seat, const char *name, bool spectate) {
    if (couch->slots[seat] == NO_SLOT && seating_has_room(host, 1, spectate)) {
        char unique[PLAYER_NAME_SIZE];
        names_choose(&host->names, match_scoreboard(host->match), name, unique);
        fill_leaving_free(host, !spectate, spectate);
        int32_t slot = couch->slots[seat] = match_join(host->match, unique, false, spectate);
        if (slot != NO_SLOT) {
            host->couch_of[slot] = couch;
            input_buffer_reset(&host->inputs[slot], host_tick(host));
            host_report(host, (HostEvent){.kind = HOST_JOINED, .slot = slot});
        }
        seating_fill_with_bots(host);
    }
    seating_tell_seat(host, couch, seat);
    return couch->slots[seat] != NO_SLOT;
}

void seating_remove_seat(Host *host, Couch *couch, int32_t seat, const char *why) {
    int32_t slot = couch->slots[seat];
    if (slot != NO_SLOT) {
        host_report(host, (HostEvent){.kind = HOST_LEFT, .slot = slot, .text = why});
        match_leave(host->match, slot);
        input_buffer_reset(&host->inputs[slot], host_tick(host));
        host->couch_of[slot] = NULL;
        host->told.pings_ms[slot] = 0;
        couch->slots[seat] = NO_SLOT;
    }
    seating_tell_seat(host, couch, seat);
}

void seating_go_away(Host *host, Couch *couch, const char *why) {
    if (host->config.reconnect_grace_s == 0) {
        seating_leave(host, couch, why);
        return;
    }
    couch->away_until = host->now + host->config.reconnect_grace_s * SECOND;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = couch->slots[seat];
        if (slot == NO_SLOT) continue;
        match_set_away(host->match, slot, true);
        host_report(host, (HostEvent){.kind = HOST_DROPPED, .slot = slot, .text = why});
    }
}

void seating_leave(Host *host, Couch *couch, const char *why) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) seating_remove_seat(host, couch, seat, why);
    *couch = (Couch){0};
    host->couch_count--;
    seating_fill_with_bots(host);
}

void seating_dismiss(Host *host, Couch *couch, Goodbye reason, const char *sentence) {
    if (couch->connection) connection_say_goodbye(host, couch->connection, reason, sentence);
    seating_leave(host, couch, sentence);
}

void seating_expire_absentees(Host *host) {
    for (Couch *couch = host->couches; couch < host->couches + MATCH_SLOTS; couch++)
        if (couch->in_use && !couch->connection && host->now >= couch->away_until)
            seating_leave(host, couch, "did not come back");
}
