/* room_sync.h: keeps a RoomView up to date, and sends an owner's changes.
 *
 * A held key changes a setting faster than a server takes changes. So they gather in the view, and
 * only one is on its way at a time. */
#pragma once

#include "netcode/connection.h"
#include "netcode/room_view.h"

/* Start it zeroed. */
typedef struct {
    RoomView view;
    bool has_unsent_change, awaits_answer;
    Micros next_change_at;
    bool has_list;
    RoomList list;
} RoomSync;

/* Returns false if the message is not about rooms. The end of a list closes the connection. */
bool room_sync_take(RoomSync *sync, ServerConnection *connection, const Message *message);

/* Brings the values into the ranges that the room allows. */
void room_sync_change(RoomSync *sync, const RoomSettings *settings);

/* The first waits for its turn. The second does not, and is for just before an order. */
void room_sync_send_due(RoomSync *sync, const ServerConnection *connection, Micros now);
void room_sync_send_now(RoomSync *sync, const ServerConnection *connection, Micros now);
