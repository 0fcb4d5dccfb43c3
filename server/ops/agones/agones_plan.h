/* agones_plan.h: which change of state to ask Agones for. Its sidecar queues changes and a reply
 * proves nothing, so each decision starts from the state that the sidecar has just reported. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

#define AGONES_ASK_AGAIN_AFTER (10 * SECOND)

typedef enum { AGONES_NOTHING, AGONES_ASK_READY, AGONES_ASK_SHUTDOWN } AgonesStep;

typedef struct {
    int32_t people; /* with spectators, and those whose seat is kept */
    uint64_t joins;
    bool draining;
} Attendance;

/* Start with {.first_player_wait = ...}, which is 0 to wait for ever. */
typedef struct {
    Micros first_player_wait;
    bool allocated, attended, ready_asked;
    Micros allocated_at, quiet_until;
    uint64_t joins_before;
} AgonesPlan;

/* `attendance` was taken before `state` was asked for. */
AgonesStep agones_plan_next(AgonesPlan *plan, const char *state, Attendance attendance, Micros now);

/* The sidecar has taken the request. */
void agones_plan_accepted(AgonesPlan *plan, Micros now);
