#include "host/permission.h"

static const Rate ORDER_RATE = {.interval = SECOND / 5, .burst = 20};

bool permission_is_granted(const Couch *couch, Permission permission) {
    switch (permission) {
    case PERMISSION_MANAGE:
    case PERMISSION_KICK:
    case PERMISSION_HAND_OVER: return couch->is_owner || couch->is_moderator;
    case PERMISSION_MODERATE: return couch->is_moderator;
    }
    return false;
}

bool permission_check(Couch *couch, Permission permission, Micros now) {
    if (!permission_is_granted(couch, permission))
        connection_notify(couch->connection, permission == PERMISSION_MODERATE
                                                 ? "Only a moderator can do that."
                                                 : "Only the room's owner can do that.");
    else if (!rate_limit_take(&couch->orders, ORDER_RATE, now))
        connection_notify(couch->connection, "Wait a moment before changing that again.");
    else
        return true;
    return false;
}
