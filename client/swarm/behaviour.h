/* behaviour.h: what a headless player does, from the same scene that a person would see. */
#pragma once

#include "base/micros.h"
#include "netcode/scene.h"
#include "netcode/viewport.h"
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

/* What a window of 1280 x 720 shows around the player, or nothing while it is off the stage. */
Viewport behaviour_viewport(const Scene *scene);

/* Call it about once a tick. */
Input behaviour_think(Behaviour *behaviour, const Scene *scene, Micros now);
