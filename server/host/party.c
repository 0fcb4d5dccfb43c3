#include "host/party.h"

#include "host/connection.h"
#include "net/secret.h"

#include <string.h>

Headcount party_headcount(const Host *host) {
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

bool party_has_room(const Host *host, int32_t seats, bool as_spectators) {
    Headcount count = party_headcount(host);
    /* Any player may turn spectator, so the two limits hold together as well. */
    int32_t most = int_min(host->config.max_players + host->config.max_spectators, MATCH_SLOTS);
    if (count.players + count.spectators + seats > most) return false;
    return as_spectators ? count.spectators + seats <= host->config.max_spectators
                         : count.players + seats <= host->config.max_players;
}

/* Bots give way to people, also to spectators when the slots run out. */
static void fill_leaving_free(Host *host, int32_t for_players, int32_t for_spectators) {
    int32_t slots = MATCH_SLOTS - party_headcount(host).spectators - for_spectators;
    int32_t room = int_min(slots, MATCH_MAX_PLAYERS) - for_players;
    int32_t total = int_min(int_min(host->config.bots, host->config.max_players), room);
    bots_fill(host->bots, host->match, total, host->config.bot_level);
}

void party_fill_with_bots(Host *host) {
    fill_leaving_free(host, 0, 0);
}

bool party_set_spectating(Host *host, int32_t slot, bool spectating) {
    if (spectating == (host_card(host, slot)->role == ROLE_SPECTATOR)) return true;
    if (!spectating && party_headcount(host).players >= host->config.max_players) return false;
    if (!spectating) fill_leaving_free(host, 1, -1);
    match_set_spectating(host->match, slot, spectating);
    party_fill_with_bots(host);
    return true;
}

Party *party_with_token(Host *host, const uint8_t token[TOKEN_SIZE]) {
    for (Party *party = host->parties; party < host->parties + MATCH_SLOTS; party++)
        if (party->in_use && secret_equal(party->token, token, TOKEN_SIZE)) return party;
    return NULL;
}

Party *party_create(Host *host, const uint8_t token[TOKEN_SIZE]) {
    Party *party = host->parties;
    while (party->in_use) party++; /* each party holds a slot, and one is free */
    *party = (Party){.in_use = true};
    memcpy(party->token, token, TOKEN_SIZE);
    for (int seat = 0; seat < MAX_SEATS; seat++) party->slots[seat] = NO_SLOT;
    host->party_count++;
    return party;
}

void party_tell_seat(Host *host, const Party *party, int32_t seat) {
    if (!party->connection) return;
    Message message = {.type = MESSAGE_SEAT, .seat = seat, .slot = party->slots[seat]};
    connection_send(host, party->connection, &message);
}

void party_attach(Host *host, Party *party, Connection *connection) {
    if (party->connection)
        connection_say_goodbye(host, party->connection, GOODBYE_REPLACED,
                               "You have joined again from another address.");
    party->connection = connection;
    party->address = connection->address;
    connection->party = party;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (party->slots[seat] == NO_SLOT) continue;
        match_set_away(host->match, party->slots[seat], false);
        host_report(host, (HostEvent){.kind = HOST_RESUMED, .slot = party->slots[seat]});
    }
}

bool party_add_seat(Host *host, Party *party, int32_t seat, const char *name, bool spectate) {
    if (party->slots[seat] == NO_SLOT && party_has_room(host, 1, spectate)) {
        char unique[PLAYER_NAME_SIZE];
        names_choose(&host->names, match_scoreboard(host->match), name, unique);
        fill_leaving_free(host, !spectate, spectate);
        int32_t slot = party->slots[seat] = match_join(host->match, unique, false, spectate);
        if (slot != NO_SLOT) {
            host->party_of[slot] = party;
            input_buffer_reset(&host->inputs[slot], host_tick(host));
            host_report(host, (HostEvent){.kind = HOST_JOINED, .slot = slot});
        }
        party_fill_with_bots(host);
    }
    party_tell_seat(host, party, seat);
    return party->slots[seat] != NO_SLOT;
}

void party_remove_seat(Host *host, Party *party, int32_t seat, const char *why) {
    int32_t slot = party->slots[seat];
    if (slot != NO_SLOT) {
        host_report(host, (HostEvent){.kind = HOST_LEFT, .slot = slot, .text = why});
        match_leave(host->match, slot);
        input_buffer_reset(&host->inputs[slot], host_tick(host));
        host->party_of[slot] = NULL;
        host->told.pings_ms[slot] = 0;
        party->slots[seat] = NO_SLOT;
    }
    party_tell_seat(host, party, seat);
}

void party_go_away(Host *host, Party *party, const char *why) {
    if (host->config.reconnect_grace_s == 0) {
        party_leave(host, party, why);
        return;
    }
    party->away_until = host->now + host->config.reconnect_grace_s * SECOND;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = party->slots[seat];
        if (slot == NO_SLOT) continue;
        match_set_away(host->match, slot, true);
        host_report(host, (HostEvent){.kind = HOST_DROPPED, .slot = slot, .text = why});
    }
}

void party_leave(Host *host, Party *party, const char *why) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) party_remove_seat(host, party, seat, why);
    *party = (Party){0};
    host->party_count--;
    party_fill_with_bots(host);
}

void party_dismiss(Host *host, Party *party, Goodbye reason, const char *sentence) {
    if (party->connection) connection_say_goodbye(host, party->connection, reason, sentence);
    party_leave(host, party, sentence);
}

void party_expire_absentees(Host *host) {
    for (Party *party = host->parties; party < host->parties + MATCH_SLOTS; party++)
        if (party->in_use && !party->connection && host->now >= party->away_until)
            party_leave(host, party, "did not come back");
}
