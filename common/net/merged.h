/* merged.h: several servers' transports as one, so that the game cannot tell by which of them a
 * player has come. */
#pragma once

#include "net/transport.h"

enum { MERGED_MAX_PARTS = 3 };

/* Takes over the parts, and destroys them if it fails. It returns NULL if memory runs out or a part
 * is NULL. Parts are polled in order, and flushed and destroyed in reverse, so a later part may
 * receive and send through an earlier one. */
Transport *merged_create(Transport *const *parts, size_t count);
