#include "netcode/rig.h"

#include "base/deflate/deflate.h"
#include "maps/builtin.h"
#include "maps/map_text.h"
#include "net/secure/secure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JOIN_LIMIT (60 * SECOND)

/* A real server that sleeps is woken by a datagram. Here it looks for one this often. */
#define DOZE (5 * MILLISECOND)

const NetAddress RIG_SERVER = {{.bytes = {10, 0, 0, 1}}, DEFAULT_PORT};

static void insist(bool condition, const char *failure) {
    if (condition) return;
    fprintf(stderr, "the rig failed: %s\n", failure);
    abort();
}

void rig_insist(const Rig *rig, bool condition, const char *failure) {
    if (condition) return;
    fprintf(stderr, "with the seed %llu, at %.3f s: %s\n", (unsigned long long)rig->config.seed,
            (double)rig->now / SECOND, failure);
    abort();
}

RigConfig rig_default_config(void) {
    RigConfig config = {
        .host = host_default_config(), .hooks.deflate = deflate_slice, .maps = {"ring"}, .seed = 1};
    MatchRules *rules = &config.host.rules;
    rules->warmup_s = rules->countdown_s = rules->idle_s = 0;
    rules->time_limit_s = 3600;
    return config;
}

GuestConfig guest_default_config(void) {
    GuestConfig config = {.client = client_default_config()};
    config.client.server = RIG_SERVER;
    config.client.inflate = inflate_at_once;
    return config;
}

LinkFaults link_of(int32_t round_trip_ms, int32_t jitter_ms, double loss_percent) {
    return (LinkFaults){.delay = round_trip_ms * MILLISECOND / 2,
                        .jitter = jitter_ms * MILLISECOND,
                        .loss_percent = loss_percent};
}

Stage rig_load_map(const char *map, const Tuning *tuning) {
    Stage stage;
    Error error;
    const BuiltinMap *builtin = builtin_map_find(map);
    if (builtin) {
        insist(builtin_map_load(&stage, builtin, tuning, &error), error.text);
        return stage;
    }
    size_t size = strlen(map) + 1;
    char *text = malloc(size);
    insist(text, "no memory");
    memcpy(text, map, size);
    insist(map_text_read(&stage, text, "drawn", tuning, NULL, &error), error.text);
    free(text);
    return stage;
}

static HostConfig with_rotation(const Rig *rig, Stage stages[RIG_MAX_MAPS]) {
    HostConfig config = rig->config.host;
    int32_t count = 0;
    for (; count < RIG_MAX_MAPS && rig->config.maps[count]; count++)
        stages[count] = rig_load_map(rig->config.maps[count], &config.tuning);
    config.rotation = stages;
    config.rotation_size = count;
    return config;
}

static void free_rotation(Stage stages[RIG_MAX_MAPS]) {
    for (int i = 0; i < RIG_MAX_MAPS; i++) stage_free(&stages[i]);
}

static void start_host(Rig *rig) {
    rig->server = rig->server_link = simulated_server_create(rig->network, RIG_SERVER);
    if (rig->config.encrypted) rig->server = secure_server_create(rig->server, &rig->identity);
    insist(rig->server, "no server");

    Stage stages[RIG_MAX_MAPS] = {0};
    HostConfig config = with_rotation(rig, stages);
    Error error;
    uint64_t seed = rng_next(&rig->rng);
    if (config.max_rooms > 0) {
        RoomsHooks hooks = {.hooks = rig->config.hooks};
        rig->rooms = rooms_create(&config, &hooks, rig->server, seed, &error);
        rig->host = rig->rooms ? rooms_main(rig->rooms) : NULL;
    } else {
        rig->host = host_create(&config, &rig->config.hooks, rig->server, seed, &error);
    }
    insist(rig->host, error.text);
    free_rotation(stages);
}

void rig_reconfigure(Rig *rig, const HostConfig *changed) {
    rig->config.host = *changed;
    Stage stages[RIG_MAX_MAPS] = {0};
    HostConfig config = with_rotation(rig, stages);
    Error error;
    insist(rig->rooms ? rooms_reconfigure(rig->rooms, &config, &error)
                      : host_reconfigure(rig->host, &config, &error),
           error.text);
    free_rotation(stages);
}

static void stop_host(Rig *rig) {
    if (rig->rooms)
        rooms_destroy(rig->rooms);
    else
        host_destroy(rig->host);
    transport_destroy(rig->server);
}

Rig *rig_create(const RigConfig *config) {
    Rig *rig = calloc(1, sizeof *rig);
    insist(rig, "no memory");
    rig->config = *config;
    rig->rng = (Rng){config->seed};
    rig->network = simulated_network_create(rng_next(&rig->rng));
    insist(rig->network, "no network");
    if (config->encrypted) identity_generate(&rig->identity);
    start_host(rig);
    return rig;
}

void rig_destroy(Rig *rig) {
    for (int32_t i = 0; i < rig->guest_count; i++) guest_remove(&rig->guests[i]);
    stop_host(rig);
    simulated_network_destroy(rig->network);
    free(rig);
}

void rig_restart_host(Rig *rig) {
    stop_host(rig);
    start_host(rig);
}

/* Each guest's clock has its own rate, and starts nowhere near the server's. */
static Micros guest_time(const Rig *rig, const Guest *guest) {
    return 1000 * SECOND + rig->now + (Micros)((double)rig->now * guest->config.clock_drift);
}

static Transport *wrapped(const Rig *rig, Transport *link) {
    Transport *transport = rig->config.encrypted ? secure_client_create(link) : link;
    insist(transport, "no transport");
    return transport;
}

static IpAddress fresh_ip(Rig *rig) {
    uint32_t serial = ++rig->addresses_given;
    return IPV4(10, 1, (uint8_t)(serial >> 8), (uint8_t)serial);
}

Guest *rig_add_guest(Rig *rig, const GuestConfig *config) {
    Guest *guest = rig->guests;
    while (guest < rig->guests + rig->guest_count && guest->transport) guest++;
    if (guest == rig->guests + rig->guest_count) rig->guest_count++;
    insist(rig->guest_count <= RIG_MAX_GUESTS, "too many guests");

    BehaviourKind kind = config->kind == GUEST_FIGHTS ? BEHAVIOUR_FIGHT : BEHAVIOUR_WANDER;
    *guest = (Guest){
        .config = *config,
        .behaviour = {.kind = kind, .rng = {rng_next(&rig->rng)}},
        .next_frame = rig->now + rng_between(&rig->rng, 0, 16000),
    };
    if (ip_is_any(config->ip)) guest->config.ip = fresh_ip(rig);
    guest->link = simulated_client_create(rig->network, guest->config.ip);
    guest->transport = wrapped(rig, guest->link);
    guest_set_link(guest, config->link);
    guest->client = client_create(&config->client, guest->transport, guest_time(rig, guest));
    insist(guest->client, "no client");
    return guest;
}

Guest *rig_join(Rig *rig, const GuestConfig *config) {
    Guest *guest = rig_add_guest(rig, config);
    Micros limit = rig->now + JOIN_LIMIT;
    while (!guest->scene && client_state(guest->client) != CLIENT_CLOSED) {
        insist(rig->now < limit, "a guest was neither let in nor refused");
        rig_run(rig, 10 * MILLISECOND);
    }
    return guest;
}

void guest_leave(Guest *guest) {
    client_destroy(guest->client);
    guest->client = NULL;
    guest->scene = NULL;
}

void guest_remove(Guest *guest) {
    if (!guest->transport) return;
    guest_set_link(guest, (LinkFaults){.down = true});
    guest_leave(guest);
    transport_destroy(guest->transport);
    *guest = (Guest){0};
}

void guest_set_link(Guest *guest, LinkFaults link) {
    guest->config.link = link;
    simulated_set_faults(guest->link, link, link);
}

Transport *rig_connect_by_hand(Rig *rig, PeerId *peer) {
    Transport *transport = wrapped(rig, simulated_client_create(rig->network, fresh_ip(rig)));
    *peer = transport_connect(transport, RIG_SERVER, rig->now);
    TransportEvent event;
    while (!transport_poll(transport, rig->now, &event)) {
        transport_flush(transport, rig->now);
        rig_run(rig, 5 * MILLISECOND);
    }
    insist(event.kind == TRANSPORT_CONNECTED, "the host did not answer");
    return transport;
}

static void take_cues(Guest *guest) {
    for (Cue cue; client_next_cue(guest->client, &cue);) {
        guest->cue_counts[cue.kind]++;
        guest->own_cue_counts[cue.kind] += cue.body == guest_slot(guest);
        if (cue.kind == CUE_CHAT) memcpy(guest->last_chat, cue.text, sizeof cue.text);
    }
}

static void play_frame(Rig *rig, Guest *guest) {
    Micros now = guest_time(rig, guest);
    client_update(guest->client, now);
    if (!guest->config.distrusts_keys) client_trust_server(guest->client);
    guest->scene = client_scene(guest->client, now);
    if (!guest->scene) return;
    take_cues(guest);
    if (guest->config.kind != GUEST_IS_SCRIPTED) {
        client_set_view(guest->client, behaviour_viewport(guest->scene));
        client_set_input(guest->client, 0, behaviour_think(&guest->behaviour, guest->scene, now));
    }
    if (guest->config.watcher) guest->config.watcher(rig, guest, guest->scene);
}

static void update_guest(Rig *rig, Guest *guest) {
    Micros now = guest_time(rig, guest), wait = guest->config.frame_length;
    if (guest->client && guest->config.has_network_thread) {
        if (now < guest->next_picture) {
            client_update(guest->client, now);
        } else {
            play_frame(rig, guest);
            guest->next_picture = now + wait;
        }
        Micros due = client_next_update(guest->client);
        wait = (due < guest->next_picture ? due : guest->next_picture) - now;
    } else if (guest->client) {
        play_frame(rig, guest);
        if (wait == 0) wait = client_next_update(guest->client) - now;
    } else {
        for (TransportEvent event; transport_poll(guest->transport, now, &event);) continue;
        transport_flush(guest->transport, now);
        wait = 20 * MILLISECOND;
    }
    /* No real program wakes on the microsecond. */
    guest->next_frame = rig->now + (wait > 0 ? wait : 0) + rng_between(&rig->rng, 50, 150);
}

static void update_host(Rig *rig) {
    if (rig->rooms)
        rooms_update(rig->rooms, rig->now);
    else
        host_update(rig->host, rig->now);
    if (rig->after_host_update) rig->after_host_update(rig);
    Micros due = rig->rooms ? rooms_next_update(rig->rooms) : host_next_update(rig->host);
    if (rig->wakes_every_tick && host_holds_tick(rig->host))
        due -= SECOND / rig_world(rig)->tuning.tick_rate;
    rig->host_due = due == NEVER ? rig->now + DOZE : due;
}

static Micros later(Micros a, Micros b) {
    return a > b ? a : b;
}

void rig_run(Rig *rig, Micros duration) {
    for (Micros end = rig->now + duration;;) {
        Micros due = later(rig->host_due, rig->host_frozen_until);
        Guest *next = NULL;
        for (Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++) {
            Micros frame = later(guest->next_frame, guest->frozen_until);
            if (!guest->transport || frame >= due) continue;
            due = frame;
            next = guest;
        }
        rig->now = later(rig->now, due < end ? due : end);
        simulated_network_set_time(rig->network, rig->now);
        if (due > end) return;
        if (next)
            update_guest(rig, next);
        else
            update_host(rig);
    }
}

bool rig_run_until(Rig *rig, const Guest *guest, ClientState state, Micros limit) {
    for (Micros end = rig->now + limit; client_state(guest->client) != state && rig->now < end;)
        rig_run(rig, 10 * MILLISECOND);
    return client_state(guest->client) == state;
}

Figures rig_measure(Rig *rig, Micros duration) {
    for (int32_t i = 0; i < rig->guest_count; i++)
        if (rig->guests[i].client) client_reset_stats(rig->guests[i].client);
    rig_run(rig, duration);
    Tally tally = {0};
    for (int32_t i = 0; i < rig->guest_count; i++)
        if (rig->guests[i].client) tally_add(&tally, client_stats(rig->guests[i].client), duration);
    return tally_figures(&tally);
}
