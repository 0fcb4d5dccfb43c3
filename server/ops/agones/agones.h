/* agones.h: the server's life as Agones sees it, spoken to its sidecar over REST. */
#pragma once

#include "ops/observe/observer.h"

#include <event2/event.h>

typedef struct {
    uint16_t port; /* of the sidecar, on loopback */
    Micros first_player_wait;
    Observer *observer; /* belongs to the thread that runs the event loop */
    Log *log;
} AgonesConfig;

typedef struct Agones Agones;

Agones *agones_create(struct event_base *base, const AgonesConfig *config, Error *error);
void agones_destroy(Agones *agones);
