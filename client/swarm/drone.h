/* drone.h: one headless player on a real socket. */
#pragma once

#include "netcode/client.h"
#include "swarm/behaviour.h"
#include "swarm/relay.h"

typedef struct {
    Relay *relay; /* NULL on a link that is left as it is */
    Transport *transport;
    Client *client;
    Behaviour behaviour;
    Micros joined_at; /* NEVER until it is in the game */
    bool was_interrupted;
    int32_t ring_outs; /* that it was credited with */
} Drone;

/* `faults` may be NULL. On failure there is still drone_stop to call. */
bool drone_start(Drone *drone, const ClientConfig *config, const LinkFaults *faults,
                 BehaviourKind behaviour, uint64_t seed, Micros now, Error *error);

/* Gives up its seat. Updates then only see the goodbye off. */
void drone_leave(Drone *drone);
void drone_stop(Drone *drone);

/* Does what is due, and returns when more will be. */
Micros drone_update(Drone *drone, Micros now);
