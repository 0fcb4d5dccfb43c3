#include "rooms/rooms.h"

#include "rooms/door.h"

#include <stdlib.h>

#define SHUTDOWN_SENTENCE "The server is shutting down."

/* While only empty rooms are left, nothing ticks, and they are looked at this often. */
#define EMPTY_ROOM_INTERVAL (20 * MILLISECOND)

struct Rooms {
    Micros now; /* of the last update */
    bool draining;
    RoomTable table;
};

int32_t rooms_most_connections(const HostConfig *config) {
    int32_t in_each =
        config->max_room_players + int_min(config->max_spectators, ROOM_MAX_SPECTATORS);
    return config->max_players + config->max_spectators + config->max_rooms * in_each;
}

static void publish_info(Rooms *rooms) {
    ServerInfo info = rooms_info(rooms);
    transport_publish(rooms->table.transport, &info);
}

Rooms *rooms_create(const HostConfig *config, const RoomsHooks *hooks, Transport *transport,
                    uint64_t seed, Error *error) {
    Rooms *rooms = calloc(1, sizeof *rooms);
    if (!rooms) {
        error_set(error, "there is no memory for the server");
        return NULL;
    }
    if (hooks) rooms->table.hooks = *hooks;
    rooms->table.transport = transport;
    if (!room_table_init(&rooms->table, config, seed, error)) {
        rooms_destroy(rooms);
        return NULL;
    }
    publish_info(rooms);
    return rooms;
}

void rooms_destroy(Rooms *rooms) {
    if (rooms) room_table_free(&rooms->table);
    free(rooms);
}

static void close_if_done(Rooms *rooms, Room *room) {
    if (host_seating(room->host)->couch_count > 0)
        room->empty_since = NEVER;
    else if (room->empty_since == NEVER)
        room->empty_since = rooms->now;

    if (rooms->draining && host_is_drained(room->host))
        room_table_close(&rooms->table, room, "the server is stopping", SHUTDOWN_SENTENCE);
    else if (room->empty_since != NEVER &&
             rooms->now - room->empty_since >= host_config(room->host).reconnect_grace_s * SECOND)
        room_table_close(&rooms->table, room, "everybody has left", "");
}

/* Its people should not watch a frozen result while the other rooms play on. Those who have yet to
 * say hello stay, as they may be coming back to one of those rooms. */
static void clear_drained_main_room(Rooms *rooms) {
    Host *main_room = rooms->table.main;
    if (rooms->draining && rooms->table.count > 0 && host_is_drained(main_room))
        seating_dismiss_all(host_seating(main_room), GOODBYE_SHUTDOWN, SHUTDOWN_SENTENCE);
}

int32_t rooms_update(Rooms *rooms, Micros now) {
    RoomTable *table = &rooms->table;
    rooms->now = now;
    for (TransportEvent event; transport_poll(table->transport, now, &event);)
        door_receive(table, &event, now);
    int32_t ticks = host_advance(table->main, now);
    FOR_EACH_ROOM (room, table) {
        ticks = int_max(ticks, host_advance(room->host, now));
        close_if_done(rooms, room);
    }
    clear_drained_main_room(rooms);
    publish_info(rooms);
    transport_flush(table->transport, now);
    return ticks;
}

static Micros earlier(Micros a, Micros b) {
    return a < b ? a : b;
}

Micros rooms_next_update(Rooms *rooms) {
    RoomTable *table = &rooms->table;
    Micros due = NEVER;
    FOR_EACH_ROOM (room, table)
        if (room->empty_since == NEVER) due = earlier(due, host_next_update(room->host));
    /* A main room that sleeps is served by the others' wake-ups, and needs none of its own. */
    if (due == NEVER || host_seating(table->main)->couch_count > 0)
        due = earlier(due, host_next_update(table->main));
    return due == NEVER && table->count > 0 ? rooms->now + EMPTY_ROOM_INTERVAL : due;
}

bool rooms_hold_tick(Rooms *rooms) {
    FOR_EACH_ROOM (room, &rooms->table)
        if (host_holds_tick(room->host)) return true;
    return host_holds_tick(rooms->table.main);
}

bool rooms_reconfigure(Rooms *rooms, const HostConfig *config, Error *error) {
    return room_table_reconfigure(&rooms->table, config, error);
}

void rooms_set_mapped_address(Rooms *rooms, const PublicAddress *address) {
    rooms->table.commons.mapped_address = *address;
    host_describe_again(rooms->table.main);
    FOR_EACH_ROOM (room, &rooms->table) host_describe_again(room->host);
}

void rooms_drain(Rooms *rooms) {
    rooms->draining = true;
    host_drain(rooms->table.main);
    FOR_EACH_ROOM (room, &rooms->table) host_drain(room->host);
}

bool rooms_are_drained(Rooms *rooms) {
    FOR_EACH_ROOM (room, &rooms->table)
        if (!host_is_drained(room->host)) return false;
    return host_is_drained(rooms->table.main);
}

void rooms_shut_down(Rooms *rooms, const char *sentence) {
    FOR_EACH_ROOM (room, &rooms->table)
        room_table_close(&rooms->table, room, "the server is stopping", sentence);
    host_shut_down(rooms->table.main, sentence);
}

ServerInfo rooms_info(Rooms *rooms) {
    RoomTable *table = &rooms->table;
    ServerInfo info = host_info(table->main);
    HostConfig config = host_config(table->main);
    info.rooms = (uint16_t)table->count;
    info.max_rooms = (uint16_t)config.max_rooms;
    info.max_players += (uint16_t)(config.max_rooms * config.max_room_players);
    FOR_EACH_ROOM (room, table) {
        Headcount count = seating_headcount(host_seating(room->host));
        info.players += (uint16_t)count.players;
        info.bots += (uint16_t)count.bots;
        info.spectators += (uint16_t)count.spectators;
        if (room->empty_since == NEVER) info.asleep = false;
    }
    return info;
}

HostStats rooms_stats(Rooms *rooms) {
    return room_table_stats(&rooms->table);
}

Host *rooms_main(const Rooms *rooms) {
    return rooms->table.main;
}

Host *rooms_find(Rooms *rooms, const char *code) {
    if (*code == '\0') return rooms->table.main;
    const Room *room = room_table_find(&rooms->table, code);
    return room ? room->host : NULL;
}

int32_t rooms_all(Rooms *rooms, Host *hosts[1 + ROOMS_MAX]) {
    int32_t count = 0;
    hosts[count++] = rooms->table.main;
    FOR_EACH_ROOM (room, &rooms->table) hosts[count++] = room->host;
    return count;
}
