/* rooms_config.h: the limits of a server's rooms, and its hooks. The settings are the main room's
 * HostConfig. */
#pragma once

#include "host/hooks.h"

enum { ROOMS_MAX = 256, ROOM_MAX_PLAYERS = 64, ROOM_MAX_SPECTATORS = 8 };

/* All rooms share one thread, and a larger map would hold the others up while it is loaded. */
enum { ROOM_MAX_MAP_TILES = 256 * 128 };

typedef struct {
    HostHooks hooks; /* for every room, but its `replays` are the main room's alone */
    /* Gives a new room its own. `place` is below ROOMS_MAX, and no other room has it at the time.
     * It is called with the hooks' context, and may be NULL. */
    ReplaySink (*replays_for)(void *context, int32_t place, const char *code);
} RoomsHooks;
