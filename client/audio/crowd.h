/* crowd.h: which cues are heard, how loud and from where.
 *
 * What happens to one's own players is always heard. The others share a fixed loudness, however
 * many they are. */
#pragma once

#include "audio/sounds.h"
#include "base/micros.h"
#include "netcode/scene.h"

/* The part of the stage that is on screen, in the stage's pixels. */
typedef struct {
    float x, y, width, height;
} Earshot;

/* Each has channels of its own, so that a busy one cannot silence another. */
typedef enum { BUS_CROWD, BUS_OWN, BUS_SIGNALS, BUS_COUNT } Bus;

typedef struct {
    Sound sound; /* may be SOUND_NONE */
    Bus bus;
    float gain; /* from 0 to 1 */
    float pan;  /* from -1, left, to 1 */
} Playing;

/* Start with zeroes. */
typedef struct {
    Micros now;
    float din; /* how much of the crowd was heard lately */
    struct {
        Micros until;
        float gain;
    } masks[CUE_COUNT]; /* until then, only a much louder cue of the kind is heard */
} Crowd;

void crowd_advance(Crowd *crowd, Micros elapsed);
Playing crowd_hear(Crowd *crowd, const Scene *scene, const Cue *cue, Earshot earshot);
