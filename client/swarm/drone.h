/* drone.h: one headless player on a real socket. */
#pragma once

#include "netcode/client_room.h"
#include "swarm/behaviour.h"
#include "swarm/relay.h"

typedef struct {
    Relay *relay; /* NULL on a link that is left as it is */
    Transport *transport;
    Client *client;
    Behaviour behaviour;
    Micros joined_at; /* NEVER until it is in the game */
    Micros next_ready_at;
    bool was_interrupted;
    int32_t ring_outs; /* of others, credited to it */
} Drone;

/* `faults` may be NULL. On failure there is still drone_stop to call. */
bool drone_start(Drone *drone, const ClientConfig *config, const LinkFaults *faults,
                 BehaviourKind behaviour, uint64_t seed, Micros now, Error *error);

/* Gives up its seat. Later updates only make sure that the goodbye is delivered. */
void drone_leave(Drone *drone);
void drone_stop(Drone *drone);

/* Does what is due, and returns the time at which more will be due. */
Micros drone_update(Drone *drone, Micros now);
