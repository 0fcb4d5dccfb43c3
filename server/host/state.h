/* state.h: the parts that a Host is made of. Only host.c, tick.c, commands.c and sharing.c see it,
 * as they put the parts to work. Each part sees its own state, and borrows the parts below it. */
#pragma once

#include "host/admission.h"
#include "host/asset_send.h"
#include "host/interest.h"
#include "host/lobby.h"
#include "host/moderation.h"
#include "host/pairing.h"
#include "host/schedule.h"
#include "host/stats.h"

typedef struct Host {
    HostConfig config; /* without its rotation */
    HostHooks hooks;
    HostCommons *own_commons; /* NULL if it shares another's */
    HostStats stats;
    uint64_t instance; /* a random number that tells this host from others in status queries */
    Micros now;        /* of the last update */
    bool asleep;       /* nobody has a seat, so no tick runs */
    Phase reported_phase;
    Micros next_pings;

    Schedule schedule;
    Pairing pairing;
    Rotation rotation;
    int32_t entry; /* of the rotation, that the match began on; or NO_ENTRY */
    ConnectionTable connections;
    InterestIndex interest;
    Broadcast broadcast;
    AssetSender asset_sender;
    Seating seating;
    RoomSetup setup;
    Lobby lobby;
    Moderation moderation;
    Admission admission;
    LiveMatch live;
} Host;
