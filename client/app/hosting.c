#include "app/hosting.h"

#include "base/text.h"
#include "host/host.h"
#include "maps/builtin.h"
#include "net/secret.h"
#include "net/simulated/simulated.h"
#include "platform/compression.h"
#include "platform/network.h"
#include "platform/storage.h"

#include <stdlib.h>

struct Hosting {
    Host *host;
    Transport *transport; /* the listener's, or one of `memory` */
    Listener listener;
    NetAddress address;
    SimulatedNetwork *memory; /* carries a match that uses no network */
    Micros started_at;
};

bool hosting_load_map(Stage *stage, const char *map, Error *error) {
    Tuning tuning = tuning_default();
    return storage_load_map(stage, map, &tuning, error);
}

/* The chosen map, then the usual ones for the vote. A crowd needs the map that was chosen for it.
 */
static bool load_rotation(Stage stages[HOST_MAX_ROTATION], HostConfig *config,
                          const MatchSetup *match, Error *error) {
    config->rotation = stages;
    if (!hosting_load_map(&stages[0], match->map, error)) return false;
    config->rotation_size = 1;
    if (config->bots > host_default_config().max_players) return true;
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const BuiltinMap *map = builtin_map_at(i);
        if (!map->in_default_rotation || map == builtin_map_find(match->map)) continue;
        if (!hosting_load_map(&stages[config->rotation_size], map->id, error)) return false;
        config->rotation_size++;
    }
    return true;
}

static HostConfig make_host_config(const HostingConfig *from) {
    HostConfig config = host_default_config();
    text_copy(config.name, sizeof config.name, from->name);
    text_copy(config.password, sizeof config.password, from->password);
    config.bots = from->match.bots + 1;
    config.bot_level = from->match.bot_level;
    config.max_players = int_max(config.max_players, config.bots);
    config.rules.mode = from->match.mode;
    config.rules.teams = from->match.teams;
    if (from->port == 0) {
        config.rules.idle_s = 0;
        config.snapshot_rate = config.tuning.tick_rate;
    }
    return config;
}

static bool listen_on_udp(Hosting *hosting, const HostingConfig *from, HostConfig *config,
                          Error *error) {
    ListenConfig listen = {.port = from->port,
                           .max_connections = config->max_players + config->max_spectators,
                           .max_per_address = config->max_per_address,
                           .identity_path = from->identity_path};
    if (!listener_open(&hosting->listener, &listen, error)) return false;
    hosting->transport = hosting->listener.transport;
    if (hosting->listener.page) config->public_address.page_port = from->port;
    return true;
}

static bool listen_in_memory(Hosting *hosting, Error *error) {
    hosting->address.port = DEFAULT_PORT;
    hosting->memory = simulated_network_create(0);
    if (hosting->memory)
        hosting->transport = simulated_server_create(hosting->memory, hosting->address);
    return hosting->transport || error_set(error, "there is no memory for the server");
}

Hosting *hosting_start(const HostingConfig *config, Micros now, Error *error) {
    Hosting *hosting = malloc(sizeof *hosting);
    if (!hosting) {
        error_set(error, "there is no memory for the server");
        return NULL;
    }
    *hosting = (Hosting){.address = {IP_LOOPBACK, config->port}, .started_at = now};
    HostConfig host_config = make_host_config(config);
    Stage stages[HOST_MAX_ROTATION] = {0};
    if (load_rotation(stages, &host_config, &config->match, error) &&
        (config->port ? listen_on_udp(hosting, config, &host_config, error)
                      : listen_in_memory(hosting, error))) {
        uint64_t seed;
        secret_generate(&seed, sizeof seed);
        hosting->host = host_create(&host_config, &(HostHooks){.deflate = PLATFORM_DEFLATER},
                                    hosting->transport, seed, error);
    }
    for (int32_t i = 0; i < host_config.rotation_size; i++) stage_free(&stages[i]);
    if (hosting->host) return hosting;
    hosting_destroy(hosting);
    return NULL;
}

void hosting_shut_down(Hosting *hosting) {
    host_shut_down(hosting->host, "The host has ended the game.");
}

void hosting_destroy(Hosting *hosting) {
    if (!hosting) return;
    host_destroy(hosting->host);
    listener_close(&hosting->listener);
    if (hosting->memory) transport_destroy(hosting->transport);
    if (hosting->memory) simulated_network_destroy(hosting->memory);
    free(hosting);
}

Transport *hosting_connect(Hosting *hosting, NetAddress *server, Error *error) {
    *server = hosting->address;
    error_set(error, "there is no memory for the connection");
    if (hosting->memory) return simulated_client_create(hosting->memory, IP_LOOPBACK);
    return network_client_create(error);
}

Micros hosting_serve(Hosting *hosting, Micros now) {
    if (hosting->memory) simulated_network_set_time(hosting->memory, now - hosting->started_at);
    host_update(hosting->host, now);
    return host_next_update(hosting->host);
}

const char *hosting_page_trouble(const Hosting *hosting) {
    return hosting->listener.page ? NULL : hosting->listener.page_trouble.text;
}

int32_t hosting_people(const Hosting *hosting) {
    ServerInfo info = host_info(hosting->host);
    return info.players + info.spectators;
}

void hosting_set_paused(Hosting *hosting, bool paused) {
    host_set_paused(hosting->host, paused);
}

bool hosting_kick(Hosting *hosting, int32_t slot) {
    return host_kick(hosting->host, slot, GOODBYE_KICKED,
                     "The host has removed you from the game.");
}
