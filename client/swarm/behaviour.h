/* behaviour.h: what a headless player does, from the same scene that a person would see. */
#pragma once

#include "base/micros.h"
#include "netcode/scene.h"
#include "sim/rng.h"

typedef enum { BEHAVIOUR_WANDER, BEHAVIOUR_FIGHT } BehaviourKind;

/* Start with {.kind = ..., .rng = {seed}}. */
typedef struct {
    BehaviourKind kind;
    Rng rng;
    Micros last_thought, next_aim;
    Micros jump_until;
    int8_t move;
} Behaviour;

/* Call it about once a tick. */
Input behaviour_think(Behaviour *behaviour, const Scene *scene, Micros now);
