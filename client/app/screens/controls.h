/* controls.h: the state of CONTROLS_SCREEN. */
#pragma once

#include "app/screens/screens.h"

typedef struct {
    Scheme scheme;
    UiList list;
    Intent intent; /* with `place`, the binding that is being changed */
    int place;
    Micros give_up_at;
    char warning[160]; /* what the last change took from another action; mostly empty */
} Controls;
