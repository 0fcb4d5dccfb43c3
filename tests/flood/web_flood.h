/* web_flood.h: the load on what --web opens. Strangers send STUN and pieces of DTLS, clients garble
 * SCTP and the reliable layer or flood a WebSocket, and HTTP clients are slow, many or greedy. */
#pragma once

#include "base/error.h"
#include "base/micros.h"

typedef struct WebFlood WebFlood;

/* Both ports are on 127.0.0.1. Returns NULL on failure. */
WebFlood *web_flood_create(uint16_t udp_port, uint16_t page_port, const char *user, Error *error);
void web_flood_destroy(WebFlood *flood);

/* Sends one stranger's datagram, of each kind in turn. */
void web_flood_send(WebFlood *flood);
/* Call it every millisecond or so. */
void web_flood_update(WebFlood *flood, Micros now);
