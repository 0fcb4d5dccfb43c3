/* replay.h: the state of REPLAY_SCREEN. */
#pragma once

#include "app/screens/screens.h"

typedef struct {
    Playback *playback;
    bool paused;
    int speed;       /* in doublings of the real one */
    Micros settling; /* while paused, how much longer the camera and the effects still move */
} Replay;
