#include "app/desktop/net_thread.h"

/* Work that is always overdue must not keep the lock from the main thread. */
static const Micros SHORTEST_REST = MILLISECOND / 2;

static void run(void *context) {
    NetThread *net_thread = context;
    os_lock(net_thread->lock);
    while (!net_thread->stopping) {
        Micros due = net_thread->work(net_thread->context, os_now());
        net_thread->is_idle = due == NEVER;
        Micros earliest = os_now() + SHORTEST_REST;
        os_lock_wait(net_thread->lock, due > earliest ? due : earliest);
    }
    os_unlock(net_thread->lock);
}

bool net_thread_start(NetThread *net_thread, PumpWork *work, void *context, Error *error) {
    *net_thread = (NetThread){.work = work, .context = context, .lock = os_lock_create()};
    if (net_thread->lock) {
        os_lock(net_thread->lock);
        net_thread->thread = os_thread_start(run, net_thread);
    }
    return net_thread->thread || error_set(error, "cannot start a thread for the network");
}

void net_thread_stop(NetThread *net_thread) {
    if (!net_thread->lock) return;
    net_thread->stopping = true;
    os_lock_notify(net_thread->lock);
    os_unlock(net_thread->lock);
    if (net_thread->thread) os_thread_join(net_thread->thread);
    os_lock_destroy(net_thread->lock);
    *net_thread = (NetThread){0};
}

void net_thread_release(NetThread *net_thread) {
    os_unlock(net_thread->lock);
}

void net_thread_hold(NetThread *net_thread) {
    os_lock(net_thread->lock);
}

void net_thread_wake(NetThread *net_thread) {
    if (net_thread->is_idle) os_lock_notify(net_thread->lock);
}
