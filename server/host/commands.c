/* The part of host.h with which an operator inspects a host and gives it orders. */
#include "host/chat.h"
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

bool host_set_muted(Host *host, int32_t slot, bool muted) {
    Couch *couch = couch_at(host, slot);
    if (couch) couch->muted = muted;
    return couch != NULL;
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
    player->muted = couch->muted;
    if (couch->connection) {
        player->round_trip = couch->connection->link.round_trip;
        player->loss_percent = 100 * couch->connection->link.loss_share;
    }
    return true;
}

const Match *host_match(const Host *host) {
    return host->live.match;
}
