/* A host's life: its creation, its configuration, each update, and its sleep. */
#include "host/host.h"

#include "base/text.h"
#include "game/modes/modes.h"
#include "host/asset_send.h"
#include "host/receive.h"
#include "host/sharing.h"
#include "host/tick.h"
#include "net/secret.h"

#include <stdlib.h>

ServerInfo host_info(const Host *host) {
    const MatchStatus *status = &match_scoreboard(host->live.match)->status;
    Headcount count = seating_headcount(&host->seating);
    ServerInfo info = {
        .instance = host->instance,
        .version = RINGOUT_VERSION,
        .tick = live_match_tick(&host->live),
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
    text_copy(info.map, sizeof info.map, host->live.assets.stage.name);
    text_copy(info.mode, sizeof info.mode, mode_name(status->mode));
    text_copy(info.phase, sizeof info.phase, phase_name(status->phase));
    return info;
}

static void publish_info(Host *host) {
    ServerInfo info = host_info(host);
    transport_publish(host->connections.transport, &info);
}

static void connect_parts(Host *host, Transport *transport, HostCommons *commons) {
    host->hooks.room = host->config.code;
    host->hooks.board = match_scoreboard(host->live.match);

    host->connections.transport = transport;
    host->asset_sender.hooks = &host->hooks;

    host->broadcast.connections = &host->connections;
    host->broadcast.live = &host->live;
    host->broadcast.replays = host->hooks.replays;

    host->seating.config = &host->config;
    host->seating.hooks = &host->hooks;
    host->seating.live = &host->live;
    host->seating.commons = commons;
    host->seating.kicks = (Sanctions){.all = host->seating.kick_array, .capacity = ROOM_SANCTIONS};
    host->moderation.seating = &host->seating;
    host->seating.broadcast = &host->broadcast;

    host->setup.config = &host->config;
    host->setup.rotation = &host->rotation;
    host->setup.seating = &host->seating;

    host->lobby.seating = &host->seating;
    host->lobby.setup = &host->setup;

    host->admission.config = &host->config;
    host->admission.hooks = &host->hooks;
    host->admission.seating = &host->seating;
    host->admission.broadcast = &host->broadcast;
    host->admission.commons = commons;
}

Host *host_create_sharing(const HostConfig *config, const HostHooks *hooks, Transport *transport,
                          uint64_t seed, HostCommons *commons, MapCatalog *catalog, Error *error) {
    Host *host = calloc(1, sizeof *host);
    if (!host || !live_match_init(&host->live, seed, config->first_tick)) {
        host_destroy(host);
        error_set(error, "there is no memory for the server");
        return NULL;
    }
    host_config_copy(&host->config, config);
    if (hooks) host->hooks = *hooks;
    connect_parts(host, transport, commons);
    host->setup.catalog = map_catalog_share(catalog);
    host->setup.most_players = host->config.max_players;
    host->asleep = true;
    secret_generate(&host->instance, sizeof host->instance);
    if (!rotation_init(&host->rotation, config->rotation, config->rotation_size, error) ||
        !tick_begin_match(host, rotation_advance(&host->rotation, 0), error)) {
        host_destroy(host);
        return NULL;
    }
    return host;
}

Host *host_create(const HostConfig *config, const HostHooks *hooks, Transport *transport,
                  uint64_t seed, Error *error) {
    HostCommons *commons = calloc(1, sizeof *commons);
    MapCatalog *catalog = NULL;
    if (config->has_lobby)
        catalog =
            map_catalog_create(&config->tuning, config->rotation, config->rotation_size, INT32_MAX);
    if (commons) commons_init(commons);
    Host *host = NULL;
    if (commons && (catalog || !config->has_lobby))
        host = host_create_sharing(config, hooks, transport, seed, commons, catalog, error);
    else
        error_set(error, "there is no memory for the server");
    map_catalog_release(catalog);
    if (!host) {
        free(commons);
        return NULL;
    }
    host->own_commons = commons;
    publish_info(host);
    return host;
}

void host_destroy(Host *host) {
    if (!host) return;
    broadcast_end_recording(&host->broadcast);
    asset_send_free(&host->asset_sender);
    connection_table_free(&host->connections);
    live_match_free(&host->live);
    rotation_free(&host->rotation);
    map_catalog_release(host->setup.catalog);
    free(host->own_commons);
    free(host);
}

bool host_reconfigure(Host *host, const HostConfig *config, Error *error) {
    Rotation rotation;
    if (!rotation_init(&rotation, config->rotation, config->rotation_size, error)) return false;
    bool new_maps = !rotation_equal(&rotation, &host->rotation);
    bool new_rules = !host_config_same_match(config, &host->config);
    host_config_copy(&host->config, config);
    if (new_maps) {
        rotation_free(&host->rotation);
        host->rotation = rotation;
        host->entry = NO_ENTRY;
    } else {
        rotation_free(&rotation);
    }
    if (new_maps || new_rules) rotation_offer(&host->rotation, &host->config, host->live.match);
    seating_fill_with_bots(&host->seating);
    if (config->has_lobby)
        host->setup.has_new_rules |= new_rules;
    else
        host->setup.most_players = host->config.max_players;
    room_setup_send_to_others(&host->setup, NULL);

    /* A sleeping host has a match ready that nobody has played, so that one is replaced at once. */
    Error ignored;
    if (host->asleep && (new_maps || (new_rules && !tick_begin_match_again(host, &ignored))))
        tick_begin_match(host, rotation_advance(&host->rotation, 0), &ignored);
    return true;
}

/* A match that everybody has left is abandoned, and a fresh one waits for the next person. */
static void sleep_or_wake(Host *host) {
    bool empty = host->seating.couch_count == 0;
    if (empty == host->asleep) return;
    host->asleep = empty;
    hooks_report(&host->hooks,
                 (HostEvent){.kind = empty ? HOST_SLEPT : HOST_WOKE, .slot = NO_SLOT});
    if (!empty) {
        tick_restart_schedule(host);
        return;
    }
    broadcast_end_recording(&host->broadcast);
    Error ignored;
    if (host->admission.state == ADMISSION_OPEN && !tick_begin_match_again(host, &ignored))
        tick_begin_match(host, rotation_advance(&host->rotation, 0), &ignored);
}

static Receiver receiver_of(Host *host, Micros now) {
    return (Receiver){&host->connections, &host->admission, &host->seating, &host->lobby,
                      &host->moderation,  &host->live,      &host->stats,   now};
}

void host_receive(Host *host, const TransportEvent *event, Micros now) {
    Receiver receiver = receiver_of(host, now);
    Reading reading = pairing_date(&host->pairing, event, live_match_tick(&host->live) + 1,
                                   schedule_next_tick(&host->schedule), now);
    receive_event(&receiver, event, reading);
}

int32_t host_advance(Host *host, Micros now) {
    host->now = now;
    Receiver receiver = receiver_of(host, now);
    receive_check_deadlines(&receiver);
    seating_expire_absentees(&host->seating, now);
    moderation_update(&host->moderation, now);
    sleep_or_wake(host);
    int32_t ticks = host->asleep ? 0 : tick_play_due(host);
    asset_send_update(&host->asset_sender, &host->connections, &host->live, now);
    connection_table_sweep(&host->connections);
    if (host->asleep)
        host->pairing.holds_tick = false;
    else
        pairing_decide(&host->pairing, &host->connections, &host->live, now);
    return ticks;
}

int32_t host_update(Host *host, Micros now) {
    for (TransportEvent event; transport_poll(host->connections.transport, now, &event);)
        host_receive(host, &event, now);
    int32_t ticks = host_advance(host, now);
    publish_info(host);
    transport_flush(host->connections.transport, now);
    return ticks;
}

bool host_holds_tick(const Host *host) {
    return host->pairing.holds_tick;
}

Micros host_next_update(const Host *host) {
    if (!host->asleep) return tick_deadline(host);
    bool has_peers = connection_table_from(host->connections.first) ||
                     transport_stats(host->connections.transport).open_peers > 0;
    return has_peers ? host->now + live_match_tick_length(&host->live) : NEVER;
}
