/* web_client.h: a client's transport over a carrier, which is whatever moves whole packets to the
 * server and back: a data channel or a WebSocket. Wrap it in encryption (secure.h). */
#pragma once

#include "net/web/reliable_layer.h"

/* The numbers are shared with the page's link.js. */
typedef enum { CARRIER_CLOSED = 0, CARRIER_OPENING = 1, CARRIER_OPEN = 2 } CarrierState;

typedef struct {
    /* Starts a connection, which must be open or closed within some seconds. */
    void (*open)(void *context, NetAddress server, Micros now);
    /* Called once in each run of polls, so a carrier may do its own work here. */
    CarrierState (*update)(void *context, Micros now);
    /* Gives the next packet that has come, also after the end, and returns its size or 0. */
    size_t (*receive)(void *context, uint8_t packet[LAYER_MAX_PACKET]);
    void (*send)(void *context, const uint8_t *packet, size_t size);
    void (*close)(void *context);
    void (*destroy)(void *context); /* may be NULL */
} ClientCarrier;

/* Takes over `context`. Returns NULL without memory. */
Transport *web_client_create(const ClientCarrier *carrier, void *context);
