#include "ops/support/tick_calls.h"

#include <stdlib.h>

typedef enum { CALL_NONE, CALL_POSTED, CALL_RUNNING, CALL_DONE } CallState;

struct TickCalls {
    const OsWaker *waker;
    OsLock *lock;
    bool closed;
    CallState state;
    void (*function)(void *context);
    void *context;
};

TickCalls *tick_calls_create(const OsWaker *waker) {
    TickCalls *calls = malloc(sizeof *calls);
    if (!calls) return NULL;
    *calls = (TickCalls){.waker = waker, .lock = os_lock_create()};
    if (calls->lock) return calls;
    free(calls);
    return NULL;
}

void tick_calls_destroy(TickCalls *calls) {
    if (!calls) return;
    os_lock_destroy(calls->lock);
    free(calls);
}

static void set_state(TickCalls *calls, CallState state) {
    calls->state = state;
    os_lock_notify(calls->lock);
}

static bool wait_in_hope(TickCalls *calls, Micros deadline) {
    if (calls->closed || os_now() >= deadline) return false;
    os_lock_wait(calls->lock, deadline);
    return true;
}

bool tick_calls_run(TickCalls *calls, void (*function)(void *context), void *context,
                    Micros deadline) {
    bool done = false;
    os_lock(calls->lock);
    while (calls->state != CALL_NONE && wait_in_hope(calls, deadline)) continue;
    if (calls->state == CALL_NONE && !calls->closed) {
        calls->function = function;
        calls->context = context;
        calls->state = CALL_POSTED;
        os_wake(calls->waker);
        while (calls->state == CALL_POSTED && wait_in_hope(calls, deadline)) continue;
        while (calls->state == CALL_RUNNING) os_lock_wait(calls->lock, NEVER);
        done = calls->state == CALL_DONE;
        set_state(calls, CALL_NONE);
    }
    os_unlock(calls->lock);
    return done;
}

void tick_calls_serve(TickCalls *calls) {
    os_lock(calls->lock);
    if (calls->state == CALL_POSTED) {
        calls->state = CALL_RUNNING;
        os_unlock(calls->lock);
        calls->function(calls->context);
        os_lock(calls->lock);
        set_state(calls, CALL_DONE);
    }
    os_unlock(calls->lock);
}

void tick_calls_close(TickCalls *calls) {
    os_lock(calls->lock);
    calls->closed = true;
    os_lock_notify(calls->lock);
    os_unlock(calls->lock);
}
