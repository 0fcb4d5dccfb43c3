/* door.h: sends each newcomer to the room that its hello asks for.
 *
 * Every connection begins in the main room, which times it out and counts what it sends before its
 * hello. The door looks at its packets until then, and takes it away if it is bound elsewhere. */
#pragma once

#include "rooms/room_table.h"

/* Gives an event of the transport to the room of its peer. */
void door_receive(RoomTable *table, const TransportEvent *event, Micros now);
