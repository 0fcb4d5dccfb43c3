/* nuisance.h: a real client of a server on loopback that then misbehaves, again and again. */
#pragma once

#include "swarm/drone.h"

typedef enum {
    NUISANCE_SKIPS_KEY_EXCHANGE,
    NUISANCE_SKIPS_HELLO,
    NUISANCE_FLOODS_UNRELIABLE,
    NUISANCE_FLOODS_RELIABLE,
    NUISANCE_STOPS_READING,
    NUISANCE_KIND_COUNT,
} NuisanceKind;

typedef struct {
    NuisanceKind kind;
    NetAddress server;
    Drone drone; /* a kind that never joins uses only its transport */
    Micros due;
    Micros phase_ends; /* of loitering, or of not reading */
} Nuisance;

/* Call nuisance_stop afterwards, even if this fails. */
bool nuisance_start(Nuisance *nuisance, NuisanceKind kind, uint16_t server_port, Micros now,
                    Error *error);
void nuisance_stop(Nuisance *nuisance);

/* Call it every millisecond or so. */
void nuisance_update(Nuisance *nuisance, Micros now);
