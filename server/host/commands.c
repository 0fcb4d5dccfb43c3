/* What an operator can ask of a host, and ask it to do. */
#include "base/text.h"
#include "game/modes/modes.h"
#include "host/broadcast.h"
#include "host/connection.h"
#include "host/seating.h"
#include "host/tick.h"

bool host_restart(Host *host, const Stage *stage, Error *error) {
    return stage ? tick_begin_match(host, stage, error) : tick_begin_match_again(host, error);
}

void host_set_paused(Host *host, bool paused) {
    match_set_paused(host->match, paused);
}

void host_say(Host *host, const char *text) {
    broadcast_chat(host, NO_SLOT, text);
}

static Couch *couch_at(const Host *host, int32_t slot) {
    return slot >= 0 && slot < MATCH_SLOTS ? host->couch_of[slot] : NULL;
}

bool host_kick(Host *host, int32_t slot, Goodbye reason, const char *sentence) {
    Couch *couch = couch_at(host, slot);
    if (couch) seating_dismiss(host, couch, reason, sentence);
    return couch != NULL;
}

bool host_set_muted(Host *host, int32_t slot, bool muted) {
    Couch *couch = couch_at(host, slot);
    if (couch) couch->muted = muted;
    return couch != NULL;
}

void host_drain(Host *host) {
    if (host->opening == HOST_OPEN) host->opening = HOST_DRAINING;
}

bool host_is_drained(const Host *host) {
    bool nothing_at_stake = match_scoreboard(host->match)->status.phase == PHASE_WARMUP;
    return host->couch_count == 0 || nothing_at_stake || match_is_over(host->match);
}

void host_shut_down(Host *host, const char *sentence) {
    host->opening = HOST_CLOSED;
    broadcast_end_recording(host);
    for (Couch *couch = host->couches; couch < host->couches + MATCH_SLOTS; couch++)
        if (couch->in_use) seating_dismiss(host, couch, GOODBYE_SHUTDOWN, sentence);
    FOR_EACH_CONNECTION (connection, host)
        if (connection->state != CONNECTION_UNUSED)
            connection_say_goodbye(host, connection, GOODBYE_SHUTDOWN, sentence);
    transport_flush(host->transport, host->now);
}

ServerInfo host_info(const Host *host) {
    const MatchStatus *status = &match_scoreboard(host->match)->status;
    Headcount count = seating_headcount(host);
    ServerInfo info = {
        .instance = host->instance,
        .version = RINGOUT_VERSION,
        .tick = host_tick(host),
        .players = (uint16_t)count.players,
        .bots = (uint16_t)count.bots,
        .spectators = (uint16_t)count.spectators,
        .max_players = (uint16_t)host->config.max_players,
        .protocol_min = PROTOCOL_MIN,
        .protocol_max = PROTOCOL_MAX,
        .needs_password = host->config.password[0] != '\0',
        .teams = status->teams,
        .paused = status->paused,
        .asleep = host->asleep,
    };
    text_copy(info.name, sizeof info.name, host->config.name);
    text_copy(info.map, sizeof info.map, host->assets.stage.name);
    text_copy(info.mode, sizeof info.mode, mode_name(status->mode));
    text_copy(info.phase, sizeof info.phase, phase_name(status->phase));
    return info;
}

HostStats host_stats(const Host *host) {
    HostStats stats = host->stats;
    stats.net = transport_stats(host->transport);
    for (int reason = 0; reason < REJECT_COUNT; reason++)
        stats.net.rejected[reason] += host->stats.net.rejected[reason];
    return stats;
}

bool host_player(const Host *host, int32_t slot, HostPlayer *player) {
    if (slot < 0 || slot >= MATCH_SLOTS || !host_card(host, slot)->present) return false;
    *player = (HostPlayer){.slot = slot, .card = *host_card(host, slot)};
    const Couch *couch = host->couch_of[slot];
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
    return host->match;
}
