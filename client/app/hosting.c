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

/* How far the owner can raise the number of players, unless the settings already ask for more. */
enum { MOST_LOBBY_PLAYERS = 64 };

struct Hosting {
    Host *host;
    MapShelf shelf;       /* zeroed without a lobby */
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

/* For a match without a lobby: the chosen map, which may be any file, then the usual ones. */
static bool load_rotation(Stage stages[HOST_MAX_ROTATION], HostConfig *config,
                          const MatchSetup *match, Error *error) {
    config->rotation = stages;
    if (!hosting_load_map(&stages[0], match->map, error)) return false;
    config->rotation_size = 1;
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const BuiltinMap *map = builtin_map_at(i);
        if (!map_usually_follows(map->id, match)) continue;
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
    config.has_lobby = from->has_lobby;
    config.rules.time_limit_s = from->match.time_limit_s;
    config.rules.score_limit = from->match.score_limit;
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
                           .max_connections = int_max(config->max_players, MOST_LOBBY_PLAYERS) +
                                              config->max_spectators,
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

static bool create_host(Hosting *hosting, const HostConfig *config, Error *error) {
    uint64_t seed;
    secret_generate(&seed, sizeof seed);
    hosting->host = host_create(config, &(HostHooks){.deflate = PLATFORM_DEFLATER},
                                hosting->transport, seed, error);
    return hosting->host != NULL;
}

static bool open_match(Hosting *hosting, const HostingConfig *from, HostConfig config,
                       Error *error) {
    Stage stages[HOST_MAX_ROTATION] = {0};
    bool is_open =
        load_rotation(stages, &config, &from->match, error) && create_host(hosting, &config, error);
    for (int32_t i = 0; i < config.rotation_size; i++) stage_free(&stages[i]);
    return is_open;
}

/* What a host is created with is the most that its owner can choose. So it is created with every
 * file and every seat, and then narrowed down to the saved settings. */
static bool open_lobby(Hosting *hosting, const HostingConfig *from, HostConfig config,
                       Error *error) {
    MapShelf *shelf = &hosting->shelf;
    if (!map_shelf_open(shelf, from->maps_folder, error)) return false;
    Stage stages[HOST_MAX_ROTATION];
    config.rotation = stages;
    HostConfig widest = config;
    widest.max_players = int_max(config.max_players, MOST_LOBBY_PLAYERS);
    for (int32_t number = 0; number < shelf->catalog->size; number++)
        if (number == 0 || shelf->files[number][0])
            stages[widest.rotation_size++] = shelf->catalog->stages[number];
    if (!create_host(hosting, &widest, error)) return false;

    RoomSettings saved = {0};
    map_shelf_recall(shelf, &from->match, &saved, &shelf->missing);
    for (int32_t i = 0; i < saved.rotation_size; i++)
        stages[config.rotation_size++] = shelf->catalog->stages[saved.rotation[i]];
    return host_reconfigure(hosting->host, &config, error);
}

Hosting *hosting_start(const HostingConfig *config, Micros now, Error *error) {
    Hosting *hosting = calloc(1, sizeof *hosting);
    if (!hosting) {
        error_set(error, "there is no memory for the server");
        return NULL;
    }
    hosting->address = (NetAddress){IP_LOOPBACK, config->port};
    hosting->started_at = now;
    HostConfig host_config = make_host_config(config);
    bool listens = config->port ? listen_on_udp(hosting, config, &host_config, error)
                                : listen_in_memory(hosting, error);
    if (listens && (config->has_lobby ? open_lobby(hosting, config, host_config, error)
                                      : open_match(hosting, config, host_config, error)))
        return hosting;
    hosting_destroy(hosting);
    return NULL;
}

void hosting_shut_down(Hosting *hosting) {
    host_shut_down(hosting->host, "The host has ended the game.");
}

void hosting_destroy(Hosting *hosting) {
    if (!hosting) return;
    host_destroy(hosting->host);
    map_shelf_close(&hosting->shelf);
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

const MapShelf *hosting_shelf(const Hosting *hosting) {
    return hosting && hosting->shelf.catalog ? &hosting->shelf : NULL;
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
