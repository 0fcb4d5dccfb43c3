#include "ops/support/listener_guard.h"

/* A connection has one or two. */
enum { MAX_WAITING_EVENTS = 400, PAUSE_MICROS = 200000 };

static void reopen(evutil_socket_t socket, short what, void *listener) {
    (void)socket;
    (void)what;
    evconnlistener_enable(listener);
}

static void close_briefly(struct evconnlistener *listener, void *context) {
    (void)context;
    struct timeval pause = {.tv_usec = PAUSE_MICROS};
    struct event_base *base = evconnlistener_get_base(listener);
    if (event_base_once(base, -1, EV_TIMEOUT, reopen, listener, &pause) == 0) {
        evconnlistener_disable(listener);
    }
}

void listener_guard(struct evconnlistener *listener) {
    evconnlistener_set_error_cb(listener, close_briefly);
}

void listener_guard_count(struct evconnlistener *listener) {
    struct event_base *base = evconnlistener_get_base(listener);
    if (event_base_get_num_events(base, EVENT_BASE_COUNT_ADDED) > MAX_WAITING_EVENTS) {
        close_briefly(listener, NULL);
    }
}
