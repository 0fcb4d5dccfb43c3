#include "netcode/client_room.h"

#include "netcode/state.h"

static void queue_request(Client *client, const Message *message) {
    request_queue_add(&client->requests, &client->connection, message, client->now);
}

const RoomView *client_room(const Client *client) {
    return &client->room.view;
}

const RoomList *client_room_list(const Client *client) {
    return client->room.has_list ? &client->room.list : NULL;
}

void client_set_ready(Client *client, int32_t seat, bool ready) {
    if (!client->connection.welcomed || !client_seat_in_use(client, seat)) return;
    room_sync_send_now(&client->room, &client->connection, client->now);
    queue_request(client, &(Message){.type = MESSAGE_READY, .seat = seat, .ready = ready});
}

void client_change_room(Client *client, const RoomSettings *settings) {
    room_sync_change(&client->room, settings);
}

void client_order(Client *client, RoomOrder order, int32_t slot) {
    if (!client->connection.welcomed || slot < NO_SLOT || slot >= MATCH_SLOTS) return;
    room_sync_send_now(&client->room, &client->connection, client->now);
    queue_request(client, &(Message){.type = MESSAGE_ORDER, .slot = slot, .order = order});
}

const ModerationView *client_moderation(const Client *client) {
    return &client->moderation;
}

void client_moderate(Client *client, const ModerationRequest *request) {
    if (!client->connection.welcomed || request->slot < NO_SLOT || request->slot >= MATCH_SLOTS)
        return;
    queue_request(client, &(Message){.type = MESSAGE_MODERATE, .moderate = *request});
}
