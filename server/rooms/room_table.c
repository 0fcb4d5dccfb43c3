#include "rooms/room_table.h"

#include "base/text.h"
#include "game/modes/modes.h"

#include <assert.h>
#include <string.h>

static int32_t count_couches_at(void *context, IpKey key) {
    RoomTable *table = context;
    int32_t count = seating_couches_at(host_seating(table->main), key);
    FOR_EACH_ROOM (room, table) count += seating_couches_at(host_seating(room->host), key);
    return count;
}

static MapCatalog *make_catalog(const HostConfig *config, Error *error) {
    MapCatalog *catalog = map_catalog_create(&config->tuning, config->rotation,
                                             config->rotation_size, ROOM_MAX_MAP_TILES);
    if (catalog && (catalog->size > 0 || config->max_rooms == 0)) return catalog;
    error_set(error, "%s",
              catalog ? "rooms have no map: no built-in one suits the tuning, and the others are "
                        "too large"
                      : "there is no memory for the maps");
    map_catalog_release(catalog);
    return NULL;
}

bool room_table_init(RoomTable *table, const HostConfig *config, uint64_t seed, Error *error) {
    table->rng = (Rng){~seed};
    commons_init(&table->commons);
    table->commons.count_couches_at = count_couches_at;
    table->commons.context = table;
    table->hooks.hooks.download_share = &table->download_share;
    table->catalog = make_catalog(config, error);
    if (!table->catalog) return false;
    table->main = host_create_sharing(config, &table->hooks.hooks, table->transport, seed,
                                      &table->commons, table->catalog, error);
    return table->main != NULL;
}

void room_table_free(RoomTable *table) {
    FOR_EACH_ROOM (room, table) host_destroy(room->host);
    host_destroy(table->main);
    map_catalog_release(table->catalog);
}

/* A room keeps its owner's settings, and the tuning and the maps that it was made with. */
static void follow_the_server(Room *room, const HostConfig *server) {
    HostConfig config = host_config(room->host);
    text_copy(config.name, sizeof config.name, server->name);
    text_copy(config.motd, sizeof config.motd, server->motd);
    config.max_per_address = server->max_per_address;
    config.reconnect_grace_s = server->reconnect_grace_s;
    config.public_address = server->public_address;
    Error ignored; /* only memory can fail, and the room then goes on as it was */
    host_reconfigure(room->host, &config, &ignored);
}

bool room_table_reconfigure(RoomTable *table, const HostConfig *config, Error *error) {
    MapCatalog *catalog = make_catalog(config, error);
    if (!catalog) return false;
    if (!host_reconfigure(table->main, config, error)) {
        map_catalog_release(catalog);
        return false;
    }
    map_catalog_release(table->catalog);
    table->catalog = catalog;
    host_offer_maps(table->main, catalog);
    FOR_EACH_ROOM (room, table) follow_the_server(room, config);
    return true;
}

/* The main room's rotation as far as it is on offer, or failing that the first map that is. The
 * stages are borrowed from the catalog. */
static int32_t first_rotation(const MapCatalog *catalog, const HostConfig *server,
                              Stage stages[ROOM_MAX_ROTATION]) {
    bool is_chosen[ROOM_MAX_MAPS] = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < server->rotation_size && count < ROOM_MAX_ROTATION; i++) {
        int32_t number = map_catalog_find(catalog, &server->rotation[i]);
        if (number == NOT_IN_CATALOG || is_chosen[number]) continue;
        is_chosen[number] = true;
        stages[count++] = catalog->stages[number];
    }
    if (count == 0) stages[count++] = catalog->stages[0];
    return count;
}

static HostConfig config_of_new_room(const RoomTable *table, Stage stages[ROOM_MAX_ROTATION]) {
    HostConfig config = host_config(table->main);
    config.rotation_size = first_rotation(table->catalog, &config, stages);
    config.rotation = stages;
    config.has_lobby = true;
    config.password[0] = '\0'; /* the door asks for it */
    config.max_players = int_clamp(config.max_room_players, 1, ROOM_MAX_PLAYERS);
    config.max_spectators = int_min(config.max_spectators, ROOM_MAX_SPECTATORS);
    config.bots = 0;
    config.rules.mode = MODE_PARTY;
    config.rules.teams = false;
    config.rules.time_limit_s = config.rules.score_limit = 0;
    return config;
}

static void report(const RoomTable *table, const Room *room, HostEvent event) {
    HostHooks hooks = table->hooks.hooks;
    hooks.room = room->code.text;
    event.slot = NO_SLOT;
    hooks_report(&hooks, event);
}

Room *room_table_make(RoomTable *table, NetAddress maker, bool listed, Micros now) {
    assert(table->count < ROOMS_MAX);
    int32_t place = 0;
    while (table->places[place].host) place++;
    Room *room = &table->places[place];
    *room = (Room){.maker = ip_key(maker.ip), .empty_since = now};
    do {
        room->code = room_code_generate();
    } while (room_table_find(table, room->code.text));

    Stage stages[ROOM_MAX_ROTATION];
    HostConfig config = config_of_new_room(table, stages);
    text_copy(config.code, sizeof config.code, room->code.text);
    config.listed = listed;
    HostHooks hooks = table->hooks.hooks;
    hooks.replays = table->hooks.replays_for
                        ? table->hooks.replays_for(hooks.context, place, room->code.text)
                        : (ReplaySink){0};
    report(table, room, (HostEvent){.kind = HOST_ROOM_MADE, .address = maker});
    Error error;
    room->host = host_create_sharing(&config, &hooks, table->transport, rng_next(&table->rng),
                                     &table->commons, table->catalog, &error);
    if (!room->host) {
        report(table, room, (HostEvent){.kind = HOST_ROOM_CLOSED, .text = error.text});
        return NULL;
    }
    table->count++;
    table->place_end = int_max(table->place_end, place + 1);
    return room;
}

static void add_stats(HostStats *sum, const HostStats *stats) {
    sum->ticks += stats->ticks;
    sum->late_ticks += stats->late_ticks;
    sum->skipped_ticks += stats->skipped_ticks;
    sum->inputs += stats->inputs;
    sum->late_inputs += stats->late_inputs;
    sum->snapshots_sent += stats->snapshots_sent;
    sum->snapshots_lost += stats->snapshots_lost;
    sum->ring_outs += stats->ring_outs;
    sum->matches += stats->matches;
    for (int reason = 0; reason < REJECT_COUNT; reason++)
        sum->net.rejected[reason] += stats->net.rejected[reason];
}

void room_table_close(RoomTable *table, Room *room, const char *why, const char *sentence) {
    host_dismiss_everybody(room->host, sentence);
    report(table, room, (HostEvent){.kind = HOST_ROOM_CLOSED, .text = why});
    add_stats(&table->of_closed_rooms, host_own_stats(room->host));
    host_destroy(room->host);
    room->host = NULL;
    table->count--;
    for (PeerId peer = 0; peer < TRANSPORT_MAX_PEERS; peer++)
        if (table->room_of[peer] == room) table->room_of[peer] = NULL;
}

Room *room_table_find(RoomTable *table, const char *typed_code) {
    RoomCode code = room_code_tidy(typed_code);
    FOR_EACH_ROOM (room, table)
        if (strcmp(room->code.text, code.text) == 0) return room;
    return NULL;
}

Room *room_table_with_token(RoomTable *table, const uint8_t token[TOKEN_SIZE]) {
    FOR_EACH_ROOM (room, table)
        if (seating_with_token(host_seating(room->host), token)) return room;
    return NULL;
}

HostStats room_table_stats(RoomTable *table) {
    HostStats sum = host_stats(table->main);
    add_stats(&sum, &table->of_closed_rooms);
    FOR_EACH_ROOM (room, table) add_stats(&sum, host_own_stats(room->host));
    return sum;
}
