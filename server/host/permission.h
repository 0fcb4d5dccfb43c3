/* permission.h: who may change a room. Every such request passes through here, and nowhere else. */
#pragma once

#include "host/seating.h"

typedef enum {
    PERMISSION_MANAGE, /* change the settings, start, restart, and go back to the lobby */
    PERMISSION_KICK,   /* from this room */
    PERMISSION_HAND_OVER,
    PERMISSION_MODERATE, /* kick, mute and ban, for the whole server */
} Permission;

bool permission_is_granted(const Couch *couch, Permission permission);

/* The same for a request from a connected couch, which also counts against its rate. If it is
 * refused, the couch is told why. */
bool permission_check(Couch *couch, Permission permission, Micros now);
