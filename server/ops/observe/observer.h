/* observer.h: a view of the server for one other thread, which costs the tick a bounded amount
 * however often it is asked for. */
#pragma once

#include "ops/support/tick_calls.h"
#include "ops/ticker/ticker.h"

/* Start with {.ticker = ..., .calls = ...}. */
typedef struct {
    const Ticker *ticker;
    TickCalls *calls;
    Micros fresh_until;
    bool answered;
    Observation observation;
} Observer;

/* Returns NULL if the main loop does not answer within a second. */
const Observation *observer_look(Observer *observer);
