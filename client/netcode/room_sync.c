#include "netcode/room_sync.h"

#include "base/text.h"

#define CHANGE_INTERVAL (250 * MILLISECOND)

static void take_room(RoomSync *sync, ServerConnection *connection, const RoomInfo *info) {
    sync->view = (RoomView){.is_known = true, .info = *info};
    sync->has_unsent_change = sync->awaits_answer = false;
    /* A reconnect must come back to this room, and not make another. */
    connection->room = (RoomRequest){.purpose = ROOM_JOIN};
    text_copy(connection->room.code, sizeof connection->room.code, info->code);
}

static void take_settings(RoomSync *sync, const Message *message) {
    RoomView *view = &sync->view;
    view->may_manage = message->setup.may_manage;
    if (message->setup.is_answer) sync->awaits_answer = false;
    if (!view->may_manage) sync->has_unsent_change = sync->awaits_answer = false;
    if (sync->has_unsent_change || sync->awaits_answer) return;
    const RoomSettings *sent = &message->setup.settings;
    view->settings = *sent;
    view->settings.rotation_size = 0;
    for (int32_t i = 0; i < sent->rotation_size; i++)
        if (sent->rotation[i] < view->map_count)
            view->settings.rotation[view->settings.rotation_size++] = sent->rotation[i];
}

static bool take_list(RoomSync *sync, ServerConnection *connection, const Message *message) {
    RoomList *list = &sync->list;
    if (message->type == MESSAGE_ROOM_ENTRY) {
        if (message->room_entry.code[0] == '\0')
            list->count = 0; /* a list begins, or begins again */
        if (list->count < 1 + ROOM_LIST_MAX) list->entries[list->count++] = message->room_entry;
        return true;
    }
    if (message->type != MESSAGE_ROOM_TOTALS) return false;
    list->totals = message->room_totals;
    sync->has_list = true;
    server_connection_close(connection, GOODBYE_OTHER, "The server has listed its rooms.");
    return true;
}

bool room_sync_take(RoomSync *sync, ServerConnection *connection, const Message *message) {
    if (!connection->welcomed)
        return connection->room.purpose == ROOM_LIST && take_list(sync, connection, message);
    RoomView *view = &sync->view;
    switch (message->type) {
    case MESSAGE_ROOM: take_room(sync, connection, &message->room); break;
    case MESSAGE_ROOM_MAP:
        if (message->room_map.number == view->map_count)
            view->maps[view->map_count++] = message->room_map.map;
        break;
    case MESSAGE_ROOM_SETTINGS: take_settings(sync, message); break;
    default: return false;
    }
    return true;
}

void room_sync_change(RoomSync *sync, const RoomSettings *settings) {
    if (!sync->view.may_manage) return;
    RoomSettings *next = &sync->view.settings;
    int32_t most_players = int_max(sync->view.info.most_players, 1);
    *next = *settings;
    next->time_limit_s = int_clamp(next->time_limit_s, 0, ROOM_LONGEST_TIME_LIMIT_S);
    next->score_limit = int_clamp(next->score_limit, 0, ROOM_HIGHEST_SCORE_LIMIT);
    next->max_players = int_clamp(next->max_players, 1, most_players);
    next->bots = int_clamp(next->bots, 0, next->max_players);
    sync->has_unsent_change = true;
}

void room_sync_send_now(RoomSync *sync, const ServerConnection *connection, Micros now) {
    if (!sync->has_unsent_change || !connection->welcomed) return;
    server_connection_send(
        connection, &(Message){.type = MESSAGE_CHANGE_ROOM, .setup.settings = sync->view.settings});
    sync->has_unsent_change = false;
    sync->awaits_answer = true;
    sync->next_change_at = now + CHANGE_INTERVAL;
}

void room_sync_send_due(RoomSync *sync, const ServerConnection *connection, Micros now) {
    if (!sync->awaits_answer && now >= sync->next_change_at)
        room_sync_send_now(sync, connection, now);
}
