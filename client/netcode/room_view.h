/* room_view.h: what a client knows of the room that it is in, and of a server's listed rooms.
 *
 * Who is ready, who owns the room and the evening's wins are on the scoreboard's cards, and its
 * status says whether the room is in the lobby. */
#pragma once

#include "net/address.h"
#include "wire/room.h"

typedef struct {
    /* False until the welcome, and on a 1.0 server, which has no lobby and no rooms. The rest is
     * then zero. */
    bool is_known;
    RoomInfo info;
    bool may_manage; /* this client may change the settings and give orders */
    /* They show this client's own changes at once, and go back if the server refuses them. */
    RoomSettings settings;
    int32_t map_count;
    RoomMap maps[ROOM_MAX_MAPS]; /* settings.rotation holds indexes into this */
} RoomView;

typedef struct {
    RoomTotals totals;
    int32_t count;
    RoomEntry entries[1 + ROOM_LIST_MAX]; /* the main room comes first */
} RoomList;

typedef struct {
    char text[ENDPOINT_TEXT_SIZE + sizeof "https://?" LINK_GAME_PORT "65535#"];
} RoomLink;

/* What to send to a friend: http://HOST:PORT/#CODE if the server has a page, and otherwise
 * HOST[:PORT]/CODE. The game takes both. The server's public address goes before the dialled one.
 */
RoomLink room_link(const RoomView *room, const Endpoint *dialled);

bool room_settings_has_map(const RoomSettings *settings, int32_t number);

/* Adds the map to the end of the rotation, or takes it out. Returns false, and does nothing, for
 * the only map, and when the rotation is full. */
bool room_settings_toggle_map(RoomSettings *settings, int32_t number);
