#include "app/net_thread.h"

/* Work that is always overdue must not keep the lock from the main thread. */
static const Micros SHORTEST_REST = MILLISECOND / 2;

static void run(void *context) {
    Pump *pump = context;
    os_lock(pump->lock);
    while (!pump->stopping) {
        Micros due = pump->work(pump->context, os_now());
        Micros earliest = os_now() + SHORTEST_REST;
        os_lock_wait(pump->lock, due > earliest ? due : earliest);
    }
    os_unlock(pump->lock);
}

bool pump_start(Pump *pump, PumpWork *work, void *context, Error *error) {
    *pump = (Pump){.work = work, .context = context, .lock = os_lock_create()};
    if (pump->lock) {
        os_lock(pump->lock);
        pump->thread = os_thread_start(run, pump);
    }
    return pump->thread || error_set(error, "cannot start a thread for the network");
}

void pump_stop(Pump *pump) {
    if (!pump->lock) return;
    pump->stopping = true;
    os_lock_notify(pump->lock);
    os_unlock(pump->lock);
    if (pump->thread) os_thread_join(pump->thread);
    os_lock_destroy(pump->lock);
    *pump = (Pump){0};
}

void pump_release(Pump *pump) {
    os_unlock(pump->lock);
}

void pump_hold(Pump *pump) {
    os_lock(pump->lock);
}

void pump_wake(Pump *pump) {
    os_lock_notify(pump->lock);
}
