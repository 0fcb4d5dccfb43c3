/* net_thread.h: a thread that serves the network whenever the main thread is not using it.
 *
 * The main thread holds the lock, and lets go only to wait for the display or the window system.
 * So there is nothing to share but that lock, and yet ticks and inputs are on time at any frame
 * rate, and while a drag of the window blocks the events. */
#pragma once

#include "base/os/os.h"

/* Returns when it is next due, or NEVER. */
typedef Micros PumpWork(void *context, Micros now);

typedef struct {
    PumpWork *work;
    void *context;
    OsLock *lock;
    OsThread *thread;
    bool stopping, is_idle;
} NetThread;

/* Returns with the lock held. The pump must stay where it is in memory. */
bool net_thread_start(NetThread *net_thread, PumpWork *work, void *context, Error *error);

/* Safe on one that is zeroed or failed to start. */
void net_thread_stop(NetThread *net_thread);

void net_thread_release(NetThread *net_thread);
void net_thread_hold(NetThread *net_thread);

/* Has it look for work again, if its last answer was NEVER. */
void net_thread_wake(NetThread *net_thread);
