#include "rooms/door.h"

#include "base/text.h"

/* At this rate, one address needs about two days to come upon one of 16 rooms. */
static const Rate WRONG_CODE_RATE = {.interval = 6 * SECOND, .burst = 10};
static const Rate LIST_RATE = {.interval = SECOND, .burst = 10};
#define MAKING_INTERVAL (10 * SECOND)

/* A hello at the door. */
typedef struct {
    RoomTable *table;
    Connection *connection;
    const Hello *hello;
    Micros now;
} Visitor;

static Room *turn_away(const Visitor *visitor, Goodbye reason, const char *sentence) {
    admission_refuse(host_admission(visitor->table->main), visitor->connection, visitor->hello,
                     reason, sentence, visitor->now);
    return NULL;
}

static AddressLimits *limits_of(const Visitor *visitor) {
    return address_limits_find(&visitor->table->commons.addresses, visitor->connection->address.ip,
                               visitor->now);
}

/* Past the limit even the right code is refused, or the limit would not slow a guesser down. */
static Room *find_room(const Visitor *visitor) {
    RateLimit *wrong_codes = &limits_of(visitor)->wrong_codes;
    if (!rate_limit_has_one(wrong_codes, WRONG_CODE_RATE, visitor->now))
        return turn_away(
            visitor, GOODBYE_TOO_MANY_GUESSES,
            "Too many wrong codes came from your address. Try again in a few seconds.");
    Room *room = room_table_find(visitor->table, visitor->hello->room.code);
    if (room) return room;
    rate_limit_take(wrong_codes, WRONG_CODE_RATE, visitor->now);
    return turn_away(visitor, GOODBYE_NO_SUCH_ROOM,
                     "No room has that code. It may be mistyped, or the room may have closed "
                     "after everybody left.");
}

/* An empty room is only waiting in case somebody comes back, so it gives way to its maker's next.
 */
static bool is_within_share(const Visitor *visitor, int32_t share) {
    IpKey key = ip_key(visitor->connection->address.ip);
    int32_t held = 0;
    Room *empty = NULL;
    FOR_EACH_ROOM (room, visitor->table) {
        if (!ip_key_equal(room->maker, key)) continue;
        held++;
        if (host_seating(room->host)->couch_count == 0) empty = room;
    }
    if (held >= share && empty) {
        room_table_close(visitor->table, empty, "its maker made another", "");
        held--;
    }
    return held < share;
}

static Room *make_room(const Visitor *visitor) {
    RoomTable *table = visitor->table;
    HostConfig config = host_config(table->main);
    NetAddress address = visitor->connection->address;
    if (!ip_is_loopback(address.ip)) {
        Rate rate = {.interval = MAKING_INTERVAL, .burst = 2 + 2 * config.max_rooms_per_address};
        if (!rate_limit_take(&limits_of(visitor)->rooms_made, rate, visitor->now))
            return turn_away(visitor, GOODBYE_ADDRESS_FULL,
                             "Your address has made rooms too often. Try again in ten seconds.");
        if (!is_within_share(visitor, config.max_rooms_per_address))
            return turn_away(visitor, GOODBYE_ADDRESS_FULL,
                             "Your address already has as many rooms as this server allows.");
    }
    Room *room = NULL;
    if (table->count < int_min(config.max_rooms, ROOMS_MAX))
        room = room_table_make(table, address, visitor->hello->room.listed, visitor->now);
    return room ? room
                : turn_away(visitor, GOODBYE_FULL,
                            "All of this server's rooms are taken. Try again later, or join one.");
}

static void send_entry(Connection *connection, const Host *host) {
    connection_send(connection,
                    &(Message){.type = MESSAGE_ROOM_ENTRY, .room_entry = host_entry(host)});
}

/* Rooms in the lobby go first, as they are the ones that wait for people. */
static void send_list(const Visitor *visitor) {
    RoomTable *table = visitor->table;
    if (!rate_limit_take(&limits_of(visitor)->lists, LIST_RATE, visitor->now)) {
        turn_away(visitor, GOODBYE_ADDRESS_FULL,
                  "Your address has asked for the rooms too often. Try again in a few seconds.");
        return;
    }
    send_entry(visitor->connection, table->main);
    int32_t sent = 0;
    for (int wanted_in_lobby = 1; wanted_in_lobby >= 0; wanted_in_lobby--) {
        FOR_EACH_ROOM (room, table) {
            bool in_lobby = match_scoreboard(host_match(room->host))->status.in_lobby;
            bool is_shown = host_config(room->host).listed && room->empty_since == NEVER;
            if (is_shown && in_lobby == wanted_in_lobby && sent++ < ROOM_LIST_MAX)
                send_entry(visitor->connection, room->host);
        }
    }
    HostConfig config = host_config(table->main);
    Message message = {.type = MESSAGE_ROOM_TOTALS,
                       .room_totals = {.rooms = table->count, .max_rooms = config.max_rooms}};
    text_copy(message.room_totals.server_name, sizeof message.room_totals.server_name, config.name);
    connection_send(visitor->connection, &message);
    connection_close(visitor->connection);
}

/* The room is shown the connection from its start. It makes its own checks, and may yet refuse. */
static void show_in(const Visitor *visitor, Room *room, const TransportEvent *packet) {
    PlayerId id = visitor->connection->player_id;
    connection_forget(visitor->connection);
    visitor->table->room_of[packet->peer] = room;
    host_receive(room->host, &(TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = packet->peer},
                 visitor->now);
    Connection *moved = host_greeting(room->host, packet->peer);
    if (moved) moved->player_id = id;
    host_receive(room->host, packet, visitor->now);
    if (host_seating(room->host)->arrivals == 0)
        room_table_close(visitor->table, room, "its maker was refused", "");
}

/* One who has seats comes back to them without the password, and also if it asks to make a room
 * because it never heard that it had made one. */
static void direct(const Visitor *visitor, const TransportEvent *packet) {
    Room *room = NULL;
    RoomPurpose purpose = visitor->hello->room.purpose;
    if (purpose != ROOM_LIST) room = room_table_with_token(visitor->table, visitor->hello->token);
    if (!room && admission_screen(host_admission(visitor->table->main), visitor->connection,
                                  visitor->hello, visitor->now)) {
        if (purpose == ROOM_LIST)
            send_list(visitor);
        else
            room = purpose == ROOM_MAKE ? make_room(visitor) : find_room(visitor);
    }
    if (room) show_in(visitor, room, packet);
}

static bool find_hello(const TransportEvent *event, Message *message) {
    if (event->kind != TRANSPORT_RECEIVED || event->channel != CHANNEL_RELIABLE) return false;
    Stream packet = stream_reader(event->data, event->size);
    for (MessageResult result; message_next(&packet, PROTOCOL_MAX, message, &result);)
        if (result == MESSAGE_READ && message->type == MESSAGE_HELLO) return true;
    return false;
}

/* Rooms that are open outlast a reload that allows none. */
static bool has_rooms(const RoomTable *table) {
    return table->count > 0 || host_config(table->main).max_rooms > 0;
}

void door_receive(RoomTable *table, const TransportEvent *event, Micros now) {
    if (event->kind == TRANSPORT_CONNECTED) table->room_of[event->peer] = NULL;
    Room *room = table->room_of[event->peer];
    Connection *greeting = room ? NULL : host_greeting(table->main, event->peer);
    Message message;
    if (greeting && find_hello(event, &message) && !room_request_is_for_main(&message.hello.room) &&
        has_rooms(table))
        direct(&(Visitor){table, greeting, &message.hello, now}, event);
    else
        host_receive(room ? room->host : table->main, event, now);
}
