#include "platform/network.h"
#include "platform/web/link.h"

/* There is nothing to look up, so every dial shares one empty state. */
struct Dialer {
    char unused;
};

Dialer *dialer_start(const Endpoint *server) {
    (void)server;
    static Dialer dialer;
    return &dialer;
}

DialState dialer_poll(Dialer *dialer, Transport **transport, NetAddress *address, Error *error) {
    (void)dialer;
    *address = (NetAddress){0};
    *transport = network_client_create(error);
    return *transport ? DIAL_READY : DIAL_FAILED;
}

void dialer_destroy(Dialer *dialer) {
    (void)dialer;
}

const char *network_caveat(const Transport *transport) {
    return link_is_websocket(transport)
               ? "UDP does not get through, so the game goes over a WebSocket. Play may be rougher."
               : NULL;
}

bool network_wait_until(Micros deadline) {
    (void)deadline;
    return false;
}

bool listener_open(Listener *listener, const ListenConfig *config, Error *error) {
    (void)config;
    *listener = (Listener){0};
    return error_set(error, "a page cannot host a game for others");
}

void listener_close(Listener *listener) {
    (void)listener;
}

Transport *network_client_create(Error *error) {
    return link_create(error);
}
