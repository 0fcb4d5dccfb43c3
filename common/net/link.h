/* link.h: what a bad network does to datagrams, in one direction. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

typedef struct {
    Micros delay;
    Micros jitter; /* uniform, either side of the delay; it reorders close datagrams */
    double loss_percent, duplicate_percent;
    double reorder_percent; /* held back long enough for later datagrams to pass */
    bool down;              /* an outage */
} LinkFaults;
