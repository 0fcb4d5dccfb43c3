/* The part of host.h with which an operator inspects a host and gives it orders. */
#include "host/chat.h"
#include "host/discipline.h"
#include "host/host.h"
#include "host/sharing.h"
#include "host/tick.h"

HostConfig host_config(const Host *host) {
    HostConfig config = host->config;
    config.rotation = host->rotation.stages;
    config.rotation_size = host->rotation.size;
    return config;
}

bool host_restart(Host *host, const Stage *stage, Error *error) {
    return stage ? tick_begin_match(host, stage, error) : tick_begin_match_again(host, error);
}

void host_set_paused(Host *host, bool paused) {
    match_set_paused(host->live.match, paused);
}

void host_say(Host *host, const char *text) {
    chat_announce(&host->seating, NO_SLOT, text);
}

static Couch *couch_at(const Host *host, int32_t slot) {
    return slot >= 0 && slot < MATCH_SLOTS ? host->seating.couch_of[slot] : NULL;
}

bool host_kick(Host *host, int32_t slot, Goodbye reason, const char *sentence) {
    Couch *couch = couch_at(host, slot);
    if (couch) seating_dismiss(&host->seating, couch, reason, sentence);
    return couch != NULL;
}

void host_kick_person(Host *host, const Person *person, Micros duration, const char *sentence,
                      Micros now) {
    discipline_kick(&host->seating, person, duration, GOODBYE_KICKED, sentence, now);
}

void host_mute_person(Host *host, const Person *person, Micros until, Micros now) {
    discipline_mute(&host->seating, person, until, now);
}

void host_lift_kicks(Host *host, const Person *person, Micros now) {
    sanctions_lift(&host->seating.commons->kicks, person, now);
}

const Departures *host_departures(const Host *host) {
    return &host->seating.commons->departures;
}

void host_set_moderator(Host *host, PlayerId id, bool is_moderator) {
    Departures *departures = &host->seating.commons->departures;
    for (int32_t i = 0; i < departures->count; i++)
        if (player_id_is_same(departures->all[i].person.id, id))
            departures->all[i].person.is_moderator = is_moderator;
    FOR_EACH_COUCH (couch, &host->seating) {
        if (!player_id_is_same(couch->id, id) || couch->is_moderator == is_moderator) continue;
        couch->is_moderator = is_moderator;
        room_setup_send(&host->setup, couch, false);
        if (couch->connection)
            connection_notify(couch->connection,
                              is_moderator ? "You are now a moderator: see Players in the menu."
                                           : "You are no longer a moderator.");
    }
}

void host_drain(Host *host) {
    if (host->admission.state == ADMISSION_OPEN) host->admission.state = ADMISSION_DRAINING;
}

bool host_is_drained(const Host *host) {
    bool nothing_at_stake = match_scoreboard(host->live.match)->status.phase == PHASE_WARMUP;
    return host->seating.couch_count == 0 || nothing_at_stake || match_is_over(host->live.match);
}

void host_dismiss_everybody(Host *host, const char *sentence) {
    host->admission.state = ADMISSION_CLOSED;
    broadcast_end_recording(&host->broadcast);
    seating_dismiss_all(&host->seating, GOODBYE_SHUTDOWN, sentence);
    FOR_EACH_CONNECTION (connection, &host->connections)
        connection_say_goodbye(connection, GOODBYE_SHUTDOWN, sentence);
}

void host_shut_down(Host *host, const char *sentence) {
    host_dismiss_everybody(host, sentence);
    transport_flush(host->connections.transport, host->now);
}

HostStats host_stats(const Host *host) {
    HostStats stats = host->stats;
    stats.net = transport_stats(host->connections.transport);
    for (int reason = 0; reason < REJECT_COUNT; reason++)
        stats.net.rejected[reason] += host->stats.net.rejected[reason];
    return stats;
}

bool host_player(const Host *host, int32_t slot, HostPlayer *player) {
    if (slot < 0 || slot >= MATCH_SLOTS) return false;
    const PlayerCard *card = live_match_card(&host->live, slot);
    if (!card->present || card->has_left) return false;
    *player = (HostPlayer){.slot = slot, .card = *card};
    const Couch *couch = host->seating.couch_of[slot];
    if (!couch) return true;
    player->address = couch->address;
    player->person = seating_person(&host->seating, couch, slot);
    player->muted = seating_is_muted(&host->seating, couch, host->now);
    if (couch->connection) {
        player->round_trip = couch->connection->link.round_trip;
        player->loss_percent = 100 * couch->connection->link.loss_share;
    }
    return true;
}

const Match *host_match(const Host *host) {
    return host->live.match;
}
