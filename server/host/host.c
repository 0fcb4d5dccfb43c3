/* The host's life: its configuration, its schedule of ticks, and its sleep. */
#include "base/text.h"
#include "base/utf8.h"
#include "host/broadcast.h"
#include "host/connection.h"
#include "host/receive.h"
#include "host/seating.h"
#include "host/tick.h"
#include "net/secret.h"
#include "sim/rng.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* After a longer stall the lost time is given up: a burst of play that nobody could see or steer
 * would be worse than the pause. */
enum { MAX_CATCH_UP_TICKS = 8 };

HostConfig host_default_config(void) {
    return (HostConfig){
        .name = "Ringout",
        .max_players = 16,
        .max_spectators = 8,
        .max_per_address = 16,
        .bot_level = BOT_NORMAL,
        .snapshot_rate = 30,
        .reconnect_grace_s = 30,
        .rules = match_default_rules(),
        .tuning = tuning_default(),
    };
}

static void adopt_config(Host *host, const HostConfig *config) {
    host->config = *config;
    host->config.rotation = NULL;
    host->config.max_players = int_clamp(config->max_players, 1, MATCH_MAX_PLAYERS);
    utf8_clean(host->config.name, sizeof host->config.name, config->name);
    memset(host->config.password, 0, sizeof host->config.password);
    text_copy(host->config.password, sizeof host->config.password, config->password);
}

static void publish_info(Host *host) {
    ServerInfo info = host_info(host);
    transport_publish(host->transport, &info);
}

Host *host_create(const HostConfig *config, const HostHooks *hooks, Transport *transport,
                  uint64_t seed, Error *error) {
    Rng rng = {seed};
    Host *host = calloc(1, sizeof *host);
    if (host) {
        host->match = match_create(rng_next(&rng), config->first_tick);
        host->bots = bots_create(rng_next(&rng));
    }
    if (!host || !host->match || !host->bots) {
        host_destroy(host);
        error_set(error, "there is no memory for the server");
        return NULL;
    }
    adopt_config(host, config);
    if (hooks) host->hooks = *hooks;
    host->transport = transport;
    host->asleep = true;
    secret_generate(&host->instance, sizeof host->instance);
    if (!rotation_init(&host->rotation, config->rotation, config->rotation_size, error) ||
        !tick_begin_match(host, rotation_advance(&host->rotation, 0), error)) {
        host_destroy(host);
        return NULL;
    }
    publish_info(host);
    return host;
}

void host_destroy(Host *host) {
    if (!host) return;
    broadcast_end_recording(host);
    if (host->bots) bots_destroy(host->bots);
    if (host->match) match_destroy(host->match);
    match_assets_free(&host->assets);
    rotation_free(&host->rotation);
    free(host);
}

static bool same_match(const HostConfig *a, const HostConfig *b) {
    const MatchRules *x = &a->rules, *y = &b->rules;
    return x->mode == y->mode && x->teams == y->teams && x->time_limit_s == y->time_limit_s &&
           x->score_limit == y->score_limit && x->warmup_s == y->warmup_s &&
           x->countdown_s == y->countdown_s && x->result_s == y->result_s &&
           x->idle_s == y->idle_s && a->snapshot_rate == b->snapshot_rate &&
           memcmp(&a->tuning, &b->tuning, sizeof a->tuning) == 0;
}

bool host_reconfigure(Host *host, const HostConfig *config, Error *error) {
    Rotation rotation;
    if (!rotation_init(&rotation, config->rotation, config->rotation_size, error)) return false;
    bool new_maps = !rotation_equal(&rotation, &host->rotation);
    bool new_rules = !same_match(config, &host->config);
    adopt_config(host, config);
    if (new_maps) {
        rotation_free(&host->rotation);
        host->rotation = rotation;
        rotation_offer(&host->rotation, host->match);
    } else {
        rotation_free(&rotation);
    }
    seating_fill_with_bots(host);

    /* With nobody there, the next match is the one that is waiting. */
    Error ignored;
    if (host->asleep && (new_maps || (new_rules && !tick_begin_match_again(host, &ignored))))
        tick_begin_match(host, rotation_advance(&host->rotation, 0), &ignored);
    return true;
}

static Micros next_tick_time(const Host *host) {
    return host->clock_origin +
           (host->ticks_since_origin + 1) * SECOND / host->assets.tuning.tick_rate;
}

static void give_up_lost_time(Host *host) {
    int64_t behind = (host->now - next_tick_time(host)) / host_tick_length(host);
    int64_t lost = behind + 1 - MAX_CATCH_UP_TICKS;
    if (lost <= 0) return;
    host->ticks_since_origin += lost;
    host->stats.skipped_ticks += (uint64_t)lost;
    char count[24];
    snprintf(count, sizeof count, "%" PRId64, lost);
    host_report(host, (HostEvent){.kind = HOST_STALLED, .slot = NO_SLOT, .text = count});
}

static int32_t run_due_ticks(Host *host) {
    give_up_lost_time(host);
    int32_t ticks = 0;
    for (; next_tick_time(host) <= host->now; ticks++) {
        host->stats.late_ticks += host->now - next_tick_time(host) >= host_tick_length(host);
        host->ticks_since_origin++;
        if (!tick_play(host)) continue;
        /* When catching up, only the last frame is worth sending. */
        Micros frame_length = host->assets.cadence.interval_ticks * host_tick_length(host);
        if (next_tick_time(host) - host_tick_length(host) + frame_length > host->now)
            broadcast_snapshots(host);
    }
    return ticks;
}

/* A match that everybody has left is abandoned, and a fresh one waits for the next person. */
static void sleep_or_wake(Host *host) {
    bool empty = host->couch_count == 0;
    if (empty == host->asleep) return;
    host->asleep = empty;
    host_report(host, (HostEvent){.kind = empty ? HOST_SLEPT : HOST_WOKE, .slot = NO_SLOT});
    if (!empty) {
        host->clock_origin = host->now;
        host->ticks_since_origin = 0;
        return;
    }
    broadcast_end_recording(host);
    Error ignored;
    if (host->opening == HOST_OPEN && !tick_begin_match_again(host, &ignored))
        tick_begin_match(host, rotation_advance(&host->rotation, 0), &ignored);
}

/* Messages to those who are playing wait for the next snapshot, and share its datagram. */
static void serve_those_who_load(Host *host) {
    FOR_EACH_CONNECTION (connection, host) {
        if (connection->state == CONNECTION_LOADING) connection_send_stage(host, connection);
        if (connection->state != CONNECTION_PLAYING) connection_flush(host, connection);
    }
}

int32_t host_update(Host *host, Micros now) {
    host->now = now;
    receive_all(host);
    receive_check_deadlines(host);
    seating_expire_absentees(host);
    sleep_or_wake(host);
    int32_t ticks = host->asleep ? 0 : run_due_ticks(host);
    serve_those_who_load(host);
    publish_info(host);
    transport_flush(host->transport, now);
    return ticks;
}

Micros host_next_update(const Host *host) {
    if (!host->asleep) return next_tick_time(host);
    bool has_callers =
        host->connection_count > 0 || transport_stats(host->transport).open_peers > 0;
    return has_callers ? host->now + host_tick_length(host) : NEVER;
}

void host_report(const Host *host, HostEvent event) {
    if (!host->hooks.on_event) return;
    if (event.slot != NO_SLOT) {
        event.name = host_card(host, event.slot)->name;
        if (host->couch_of[event.slot]) event.address = host->couch_of[event.slot]->address;
    }
    if (!event.name) event.name = "";
    if (!event.other_name) event.other_name = "";
    if (!event.text) event.text = "";
    host->hooks.on_event(host->hooks.context, &event);
}
