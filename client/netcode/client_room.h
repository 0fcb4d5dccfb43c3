/* client_room.h: a client's part in rooms and the lobby.
 *
 * ClientConfig.room says where the client goes:
 *
 *     {0}                            the main room, or a hosted or local game
 *     {ROOM_JOIN, "CODE"}            that room; Endpoint.code is such a code
 *     {ROOM_MAKE, .listed = false}   a new room, which this client owns
 *     {ROOM_LIST}                    nowhere: it fetches the list, and is then CLIENT_CLOSED
 *
 * Each checks the key and gives the password as any visit does. A refusal is a ClientFailure with a
 * sentence: GOODBYE_NO_ROOMS (also from a 1.0 server), GOODBYE_NO_SUCH_ROOM, GOODBYE_FULL,
 * GOODBYE_ADDRESS_FULL, GOODBYE_TOO_MANY_GUESSES or GOODBYE_WRONG_PASSWORD.
 *
 * If the server refuses one of the requests below, it says why in the chat. */
#pragma once

#include "netcode/client.h"
#include "netcode/room_view.h"
#include "wire/moderation.h"

/* Never NULL. It is complete by the first scene. */
const RoomView *client_room(const Client *client);

/* NULL until a ROOM_LIST visit has all of it. */
const RoomList *client_room_list(const Client *client);

/* It counts in the lobby, and during a result, where it asks for another match. */
void client_set_ready(Client *client, int32_t seat, bool ready);

/* Pass a changed copy of the view's settings, as often as you like. In the lobby they apply at
 * once. In a match the bots change at once, and the rest with the next match or a restart. */
void client_change_room(Client *client, const RoomSettings *settings);

/* `slot` is for ORDER_KICK and ORDER_HAND_OVER, and is otherwise NO_SLOT. */
void client_order(Client *client, RoomOrder order, int32_t slot);

/* Never NULL. A 1.0 server has no moderators and no votes, so there it stays zeroed. */
const ModerationView *client_moderation(const Client *client);
void client_moderate(Client *client, const ModerationRequest *request);
