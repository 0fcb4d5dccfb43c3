/* net_thread.h: a thread that serves the network whenever the main thread is not using it.
 *
 * The main thread holds the lock, and lets go only to wait for the display or the window system.
 * So there is nothing to share but that lock, and yet ticks and inputs are on time at any frame
 * rate, and while a drag of the window blocks the events. */
#pragma once

#include "base/os.h"

/* Returns when it is next due, or NEVER. */
typedef Micros PumpWork(void *context, Micros now);

typedef struct {
    PumpWork *work;
    void *context;
    OsLock *lock;
    OsThread *thread;
    bool stopping;
} Pump;

/* Returns with the lock held. The pump must stay where it is in memory. */
bool pump_start(Pump *pump, PumpWork *work, void *context, Error *error);

/* Safe on one that is zeroed or failed to start. */
void pump_stop(Pump *pump);

void pump_release(Pump *pump);
void pump_hold(Pump *pump);

/* For when there is work again after NEVER. */
void pump_wake(Pump *pump);
