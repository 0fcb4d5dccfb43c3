/* uplink.h: one visit to a server, from its name to the goodbye. The server may be our own. */
#pragma once

#include "app/hosting.h"
#include "netcode/client.h"
#include "platform/network.h"

#define MAPS_FOLDER "maps"

typedef enum { PLAN_LOCAL, PLAN_HOST, PLAN_JOIN } PlanKind;

/* What the player has asked for. */
typedef struct {
    PlanKind kind;
    Endpoint server;     /* to join; to host, only its port counts */
    RoomPurpose purpose; /* on that server; the room to join is in its code */
    bool listed;         /* for ROOM_MAKE */
    MatchSetup match;
    bool has_lobby; /* for a game on this machine */
    char password[PASSWORD_SIZE];
    bool spectate;
    /* To get back the seats that a page had before a reload. Otherwise they are zeroed. */
    uint8_t token[TOKEN_SIZE];
    char couch_names[MAX_SEATS][PLAYER_NAME_SIZE]; /* from the second seat on */
} Plan;

/* Zeroed, it is closed. */
typedef struct {
    Dialer *dialer;
    Hosting *hosting;
    Transport *transport;
    Client *client; /* NULL until the address is known */
    ClientConfig config;
    ClientFailure failure; /* before there is a client */
} Uplink;

/* A failure shows in uplink_failure. `folder` holds the key of a hosted game, and may be empty. */
void uplink_open(Uplink *uplink, const Plan *plan, const char *name, const char *folder,
                 ReplaySink replays);

/* Waits a moment, at most, for the goodbyes to be heard. */
void uplink_close(Uplink *uplink);

/* Returns when it is next due, or NEVER. */
Micros uplink_serve(Uplink *uplink, Micros now);

/* NULL while all is well. */
const ClientFailure *uplink_failure(const Uplink *uplink);
