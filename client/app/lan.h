/* lan.h: the servers that answer on the local network, kept up to date. */
#pragma once

#include "net/udp/query.h"

enum { MAX_LAN_SERVERS = 64 };

typedef struct {
    QueryAnswer answer;
    Micros heard_at;
} LanServer;

/* Start with it zeroed. Servers keep their order, so that a list does not move under the mouse. */
typedef struct {
    Query *query;
    Error error; /* when there is no query */
    Micros called_at;
    LanServer servers[MAX_LAN_SERVERS];
    int count;
} Lan;

bool lan_start(Lan *lan);
void lan_stop(Lan *lan);

/* Returns when it is next due, or NEVER while it is stopped. */
Micros lan_serve(Lan *lan, Micros now);
