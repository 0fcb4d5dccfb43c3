#include "ops/support/event_thread.h"

#include "base/os/os_service.h"

#include <stdatomic.h>
#include <stdlib.h>

struct EventThread {
    void (*on_nudge)(void *context);
    void *context;
    OsWaker waker;
    struct event_base *base;
    struct event *woken;
    OsThread *handle;
    atomic_bool stopping, stopped;
};

static void on_wake(evutil_socket_t socket, short what, void *context) {
    (void)socket;
    (void)what;
    EventThread *thread = context;
    os_waker_clear(&thread->waker);
    if (atomic_load(&thread->stopping)) {
        event_base_loopbreak(thread->base);
    } else if (thread->on_nudge) {
        thread->on_nudge(thread->context);
    }
}

EventThread *event_thread_create(void (*on_nudge)(void *context), void *context, Error *error) {
    error_set(error, "cannot make an event loop");
    EventThread *thread = calloc(1, sizeof *thread);
    if (!thread || !os_waker_open(&thread->waker, error)) {
        free(thread);
        return NULL;
    }
    thread->on_nudge = on_nudge;
    thread->context = context;
    thread->base = event_base_new();
    if (thread->base) {
        thread->woken = event_new(thread->base, (evutil_socket_t)thread->waker.socket,
                                  EV_READ | EV_PERSIST, on_wake, thread);
    }
    if (thread->woken && event_add(thread->woken, NULL) == 0) return thread;
    event_thread_destroy(thread);
    return NULL;
}

struct event_base *event_thread_base(const EventThread *thread) {
    return thread->base;
}

static void run(void *context) {
    EventThread *thread = context;
    event_base_dispatch(thread->base);
    atomic_store(&thread->stopped, true);
}

bool event_thread_start(EventThread *thread, Error *error) {
    thread->handle = os_thread_start(run, thread);
    return thread->handle || error_set(error, "cannot start a thread");
}

void event_thread_nudge(EventThread *thread) {
    os_wake(&thread->waker);
}

bool event_thread_stop(EventThread *thread, Micros deadline) {
    if (!thread || !thread->handle) return true;
    atomic_store(&thread->stopping, true);
    os_wake(&thread->waker);
    while (!atomic_load(&thread->stopped)) {
        if (os_now() >= deadline) return false;
        os_sleep_until(os_now() + MILLISECOND);
    }
    os_thread_join(thread->handle);
    thread->handle = NULL;
    return true;
}

void event_thread_destroy(EventThread *thread) {
    if (!thread) return;
    if (thread->woken) event_free(thread->woken);
    if (thread->base) event_base_free(thread->base);
    os_waker_close(&thread->waker);
    free(thread);
}
