/* announcer.h: the sounds that mark the course of a match. */
#pragma once

#include "audio/sounds.h"
#include "netcode/scene.h"

/* Start with zeroes. */
typedef struct {
    bool watching;
    uint32_t stage_serial;
    Phase phase;
    int32_t seconds_left; /* the least seen in this phase, as a client's clock can step back */
    int32_t crumbled_columns;
    bool own_hill;
} Announcer;

/* Returns the sound for what has changed since the last call, or SOUND_NONE. `scene` may be NULL.
 */
Sound announcer_watch(Announcer *announcer, const Scene *scene);
