/* room_turmoil.h: the turmoil on a server with rooms. People make, join and leave them over bad
 * links, and all of them give an owner's orders, whether or not they own the room. */
#pragma once

#include <stdint.h>

/* Each room has the audit and the ledger of the plain turmoil. It also aborts when a line of chat
 * reaches another room, a guest's order is obeyed, or a room has no owner, or outlives its people.
 */
void room_turmoil_run(uint64_t seed, int32_t minutes);
