#include "host/seating.h"

#include "base/text.h"
#include "net/secret.h"

#include <stdio.h>
#include <string.h>

void seating_report(const Seating *seating, HostEvent event) {
    if (event.slot != NO_SLOT) {
        event.name = live_match_card(seating->live, event.slot)->name;
        const Couch *couch = seating->couch_of[event.slot];
        if (couch) {
            event.address = couch->address;
            event.id = couch->id;
        }
    }
    hooks_report(seating->hooks, event);
}

void seating_report_order(const Seating *seating, const Couch *couch, const char *what,
                          const Person *about) {
    HostEvent event = {.kind = HOST_ORDER, .slot = couch_first_slot(couch), .text = what};
    if (about) {
        event.other_name = about->name;
        event.other_id = about->id;
    }
    seating_report(seating, event);
}

void seating_announce(const Seating *seating, int32_t slot, const char *what) {
    if (!seating->config->has_lobby) return;
    Message message = {.type = MESSAGE_CHAT, .slot = NO_SLOT};
    snprintf(message.text, sizeof message.text, "%s %s", live_match_card(seating->live, slot)->name,
             what);
    broadcast_send(seating->broadcast, &message);
}

int32_t couch_first_slot(const Couch *couch) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (couch->slots[seat] != NO_SLOT) return couch->slots[seat];
    return NO_SLOT;
}

Headcount seating_headcount(const Seating *seating) {
    Headcount count = {0};
    const PlayerCard *cards = match_scoreboard(seating->live->match)->players;
    for (int32_t slot = 0, end = match_slot_end(seating->live->match); slot < end; slot++) {
        if (!cards[slot].present || cards[slot].has_left) continue;
        if (cards[slot].is_bot)
            count.bots++;
        else if (cards[slot].role == ROLE_SPECTATOR)
            count.spectators++;
        else
            count.players++;
    }
    return count;
}

bool seating_has_room(const Seating *seating, int32_t seats, bool as_spectators) {
    Headcount count = seating_headcount(seating);
    /* Any player may turn spectator, so the sum of the two limits must hold as well. */
    int32_t most =
        int_min(seating->config->max_players + seating->config->max_spectators, MATCH_SLOTS);
    if (count.players + count.spectators + seats > most) return false;
    return as_spectators ? count.spectators + seats <= seating->config->max_spectators
                         : count.players + seats <= seating->config->max_players;
}

/* Adds or removes bots, leaving places for the people who are about to join. A spectator displaces
 * a bot only when the slots run out. */
static void fill_leaving_free(Seating *seating, int32_t for_players, int32_t for_spectators) {
    int32_t slots = MATCH_SLOTS - seating_headcount(seating).spectators - for_spectators;
    int32_t room = int_min(slots, MATCH_MAX_PLAYERS) - for_players;
    int32_t total = int_min(int_min(seating->config->bots, seating->config->max_players), room);
    bots_fill(seating->live->bots, seating->live->match, total, seating->config->bot_level);
}

void seating_fill_with_bots(Seating *seating) {
    fill_leaving_free(seating, 0, 0);
}

bool seating_set_spectating(Seating *seating, int32_t slot, bool spectating) {
    if (spectating == (live_match_card(seating->live, slot)->role == ROLE_SPECTATOR)) return true;
    if (!spectating && seating_headcount(seating).players >= seating->config->max_players)
        return false;
    if (!spectating) fill_leaving_free(seating, 1, -1);
    match_set_spectating(seating->live->match, slot, spectating);
    seating_fill_with_bots(seating);
    return true;
}

Couch *seating_with_token(Seating *seating, const uint8_t token[TOKEN_SIZE]) {
    FOR_EACH_COUCH (couch, seating)
        if (secret_equal(couch->token, token, TOKEN_SIZE)) return couch;
    return NULL;
}

int32_t seating_couches_at(Seating *seating, IpKey key) {
    int32_t count = 0;
    FOR_EACH_COUCH (couch, seating) count += ip_key_equal(ip_key(couch->address.ip), key);
    return count;
}

int32_t seating_couches_on_server_at(Seating *seating, IpKey key) {
    const HostCommons *commons = seating->commons;
    return commons->count_couches_at ? commons->count_couches_at(commons->context, key)
                                     : seating_couches_at(seating, key);
}

Person seating_person(const Seating *seating, const Couch *couch, int32_t slot) {
    Person person = {.id = couch->id,
                     .has_token = true,
                     .address = couch->address,
                     .known_since = couch->known_since,
                     .is_moderator = couch->is_moderator};
    memcpy(person.token, couch->token, TOKEN_SIZE);
    if (slot != NO_SLOT)
        text_copy(person.name, sizeof person.name, live_match_card(seating->live, slot)->name);
    return person;
}

bool seating_is_muted(const Seating *seating, const Couch *couch, Micros now) {
    Person person = seating_person(seating, couch, NO_SLOT);
    return sanctions_end(&seating->commons->mutes, &person, now) > now;
}

Couch *seating_create(Seating *seating, const uint8_t token[TOKEN_SIZE]) {
    Couch *couch = seating->couches;
    while (couch->in_use) couch++; /* each couch holds a slot, and one is free */
    *couch = (Couch){.in_use = true, .arrival = ++seating->arrivals};
    seating->couch_end = int_max(seating->couch_end, (int32_t)(couch - seating->couches) + 1);
    memcpy(couch->token, token, TOKEN_SIZE);
    for (int seat = 0; seat < MAX_SEATS; seat++) couch->slots[seat] = NO_SLOT;
    seating->couch_count++;
    return couch;
}

void seating_tell_seat(const Couch *couch, int32_t seat) {
    if (!couch->connection) return;
    Message message = {.type = MESSAGE_SEAT, .seat = seat, .slot = couch->slots[seat]};
    connection_send(couch->connection, &message);
}

void seating_attach(Seating *seating, Couch *couch, Connection *connection) {
    if (couch->connection)
        connection_say_goodbye(couch->connection, GOODBYE_REPLACED,
                               "You have joined again from another address.");
    couch->connection = connection;
    couch->address = connection->address;
    couch->protocol = connection->protocol;
    connection->couch = (int32_t)(couch - seating->couches);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (couch->slots[seat] == NO_SLOT) continue;
        match_set_away(seating->live->match, couch->slots[seat], false);
        seating_report(seating, (HostEvent){.kind = HOST_RESUMED, .slot = couch->slots[seat]});
    }
}

bool seating_add_seat(Seating *seating, Couch *couch, int32_t seat, const char *name,
                      bool spectate) {
    if (couch->slots[seat] == NO_SLOT && seating_has_room(seating, 1, spectate)) {
        char unique[PLAYER_NAME_SIZE];
        names_choose(&seating->names, match_scoreboard(seating->live->match), name, unique);
        fill_leaving_free(seating, !spectate, spectate);
        int32_t slot = couch->slots[seat] =
            match_join(seating->live->match, unique, false, spectate);
        if (slot != NO_SLOT) {
            seating->couch_of[slot] = couch;
            seating->ids[slot] = couch->id;
            bots_spare(seating->live->bots, seating->live->match, slot);
            input_buffer_reset(&seating->live->inputs[slot], live_match_tick(seating->live));
            seating_report(seating, (HostEvent){.kind = HOST_JOINED, .slot = slot});
            match_set_wins(seating->live->match, slot, wins_take_back(&seating->past_wins, unique));
            seating_announce(seating, slot, "joined.");
        }
        seating_fill_with_bots(seating);
    }
    seating_tell_seat(couch, seat);
    return couch->slots[seat] != NO_SLOT;
}

void seating_remove_seat(Seating *seating, Couch *couch, int32_t seat, const char *why) {
    int32_t slot = couch->slots[seat];
    if (slot != NO_SLOT) {
        seating_report(seating, (HostEvent){.kind = HOST_LEFT, .slot = slot, .text = why});
        seating_announce(seating, slot, "left.");
        Person person = seating_person(seating, couch, slot);
        departures_add(&seating->commons->departures, &person, seating->config->code);
        wins_remember(&seating->past_wins, live_match_card(seating->live, slot));
        match_set_owner(seating->live->match, slot, false); /* a party keeps the card on show */
        match_leave(seating->live->match, slot);
        input_buffer_reset(&seating->live->inputs[slot], live_match_tick(seating->live));
        seating->couch_of[slot] = NULL;
        broadcast_forget_ping(seating->broadcast, slot);
        couch->slots[seat] = NO_SLOT;
    }
    seating_tell_seat(couch, seat);
}

void seating_go_away(Seating *seating, Couch *couch, const char *why, Micros now) {
    couch->connection = NULL;
    if (seating->config->reconnect_grace_s == 0) {
        seating_leave(seating, couch, why);
        return;
    }
    couch->away_until = now + seating->config->reconnect_grace_s * SECOND;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = couch->slots[seat];
        if (slot == NO_SLOT) continue;
        match_set_away(seating->live->match, slot, true);
        seating_report(seating, (HostEvent){.kind = HOST_DROPPED, .slot = slot, .text = why});
    }
}

void seating_leave(Seating *seating, Couch *couch, const char *why) {
    couch->connection = NULL;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) seating_remove_seat(seating, couch, seat, why);
    *couch = (Couch){0};
    seating->couch_count--;
    seating_fill_with_bots(seating);
}

void seating_dismiss(Seating *seating, Couch *couch, Goodbye reason, const char *sentence) {
    if (couch->connection) connection_say_goodbye(couch->connection, reason, sentence);
    seating_leave(seating, couch, sentence);
}

void seating_dismiss_all(Seating *seating, Goodbye reason, const char *sentence) {
    FOR_EACH_COUCH (couch, seating) seating_dismiss(seating, couch, reason, sentence);
}

void seating_expire_absentees(Seating *seating, Micros now) {
    FOR_EACH_COUCH (couch, seating)
        if (!couch->connection && now >= couch->away_until)
            seating_leave(seating, couch, "did not come back");
}
