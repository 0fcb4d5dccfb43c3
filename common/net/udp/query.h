/* query.h: asks servers for their status, one by address or all on the LAN. */
#pragma once

#include "base/micros.h"
#include "net/address.h"
#include "net/server_info.h"

/* LAN discovery tries this many ports, from DEFAULT_PORT up. */
enum { DISCOVERY_PORT_COUNT = 8 };

typedef struct {
    NetAddress address;
    Micros round_trip;
    ServerInfo info; /* its text is valid UTF-8, and safe to show */
} QueryAnswer;

typedef struct Query Query;

Query *query_create(Error *error);
void query_destroy(Query *query);

void query_ask(Query *query, NetAddress server, Micros now);

/* Broadcasts on every network that this machine is on, and asks loopback. */
void query_ask_lan(Query *query, Micros now);

/* Gives the next answer that has arrived, or returns false. It never waits. */
bool query_poll(Query *query, Micros now, QueryAnswer *answer);

/* Asks one server, several times, and waits up to `timeout` for its answer. */
bool query_wait_for_status(NetAddress server, Micros timeout, QueryAnswer *answer, Error *error);
